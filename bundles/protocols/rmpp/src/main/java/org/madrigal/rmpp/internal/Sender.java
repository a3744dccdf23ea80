package org.madrigal.rmpp.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.internal.protocol.Segmentation.Link;
import org.madrigal.api.internal.protocol.Segmentation.Outcome;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;

/** Sends one message: fills the peer's window, and goes back to the first unacknowledged segment when no ACK comes. */
final class Sender implements Segmentation.Transfer {
    /** Between the parts of a window that is larger than the send queue. */
    private static final long PAUSE_NANOS = Duration.ofMillis(1).toNanos();

    private final Link link;
    private final Mad message;
    private final Address destination;
    private final AckTimeouts timeouts;
    private final Outcome outcome;
    private final Budget.Share share;
    private final Runnable onEnd;
    private final Consumer<IOException> onSendFailure = this::onSendFailure;
    private final int count;

    private State state = State.SENDING;
    private long windowLast;
    private int acknowledged;
    private int next = 1;
    private int highestSent;
    private long sentAtNanos;
    private EventLoop.Timer timer = () -> {};

    private enum State {
        SENDING,
        /** The peer has the whole request, and may need the ACK that switches direction again. */
        AWAITING_RESPONSE,
        ENDED
    }

    Sender(
            Link link,
            Mad message,
            Address destination,
            AckTimeouts timeouts,
            Outcome outcome,
            Budget.Share share,
            Runnable onEnd) {
        this.link = link;
        this.message = message;
        this.destination = destination;
        this.timeouts = timeouts;
        this.outcome = outcome;
        this.share = share;
        this.onEnd = onEnd;
        count = Packets.segmentCount(message);
    }

    void start(long firstWindow) {
        windowLast = firstWindow;
        fillWindow();
    }

    void onAck(Received ack, long segment, long newWindowLast) throws Violation {
        if (segment > count || segment > windowLast) {
            throw new Violation(
                    Fault.SEGMENT_TOO_BIG,
                    "the peer acknowledged segment " + segment + " when " + highestSent + " were sent");
        }
        if (state == State.AWAITING_RESPONSE) {
            if (segment == count) {
                switchDirection(ack);
            }
            return;
        }
        if (segment < acknowledged
                || newWindowLast < windowLast
                || (segment == acknowledged && newWindowLast == windowLast)) {
            link.dropped("rmpp-duplicate");
            return;
        }
        windowLast = newWindowLast;
        if (segment > acknowledged) {
            acknowledged = (int) segment;
            next = Math.max(next, acknowledged + 1);
            timeouts.progressedAfter(link.loop().nanoTime() - sentAtNanos);
        }
        if (acknowledged < count) {
            fillWindow();
            return;
        }
        if (timeouts.awaitsResponse()) {
            switchDirection(ack);
        }
        succeed();
    }

    /** A response proves that the whole request arrived, even if the ACK that said so did not. */
    void onResponse() {
        if (state == State.SENDING && highestSent == count) {
            succeed();
        }
    }

    /** Ends the transfer and sends no ABORT, since the peer has ended it too. */
    void fail(IOException cause) {
        if (end()) {
            outcome.failed(cause);
        }
    }

    void abort(IOException cause) {
        if (withdraw(Fault.UNSPECIFIED)) {
            outcome.failed(cause);
        }
    }

    @Override
    public void cancel() {
        withdraw(Fault.UNSPECIFIED);
    }

    private void fillWindow() {
        long last = Math.min(windowLast, count);
        long burstLast = Math.min(last, next + Math.max(1, link.limits().sendDepth()) - 1L);
        if (next <= burstLast) {
            sentAtNanos = link.loop().nanoTime();
        }
        for (; next <= burstLast; next++) {
            highestSent = Math.max(highestSent, next);
            link.transmit(Packets.segment(message, next, count), destination, onSendFailure);
        }
        timer.cancel();
        timer = next <= last
                ? link.loop().schedule(PAUSE_NANOS, this::fillWindow)
                : link.loop().schedule(timeouts.waitNanos(), this::onAckTimeout);
    }

    private void onAckTimeout() {
        if (timeouts.allowsAnother()) {
            // With the window closed, repeating its last segment draws the ACK that opens it.
            next = (int) Math.min(acknowledged + 1, windowLast);
            fillWindow();
        } else if (withdraw(Fault.TOO_MANY_RETRIES)) {
            outcome.timedOut("no RMPP ACK for segment %d of %d in %s".formatted(acknowledged + 1, count, timeouts));
        }
    }

    private void onSendFailure(IOException cause) {
        if (state == State.SENDING) {
            abort(cause);
        }
    }

    /** Tells the responder that it may send, with a first window of one segment. */
    private void switchDirection(Received lastAck) {
        Mad ack = Packets.ack(lastAck.mad(), 0, 1).with(Header.TRANSACTION_ID, message.transactionId());
        link.transmit(ack, destination, failure -> {});
    }

    private void succeed() {
        if (timeouts.awaitsResponse()) {
            state = State.AWAITING_RESPONSE;
            timer.cancel();
            share.release();
        } else {
            end();
        }
        outcome.acknowledged();
    }

    private boolean withdraw(Fault fault) {
        if (state == State.SENDING) {
            link.transmit(Packets.withdrawal(message, fault), destination, failure -> {});
        }
        return end();
    }

    /** Frees everything, and says whether the outcome is still to be reported. */
    private boolean end() {
        State was = state;
        if (was != State.ENDED) {
            state = State.ENDED;
            timer.cancel();
            share.release();
            onEnd.run();
        }
        return was == State.SENDING;
    }
}
