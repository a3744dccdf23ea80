package org.madrigal.rmpp.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation.Link;
import org.madrigal.wire.Header;

/** Receives one message: grants windows, acknowledges, and for a while afterwards repeats its last ACK. */
final class Receiver {
    /** A transfer that does not bring a window's worth of segments in this time is given up. */
    private static final Duration SLOWEST_WINDOW = Duration.ofSeconds(40);

    private static final Duration LINGER = Duration.ofSeconds(10);

    /** A segment with its headers, and the objects that keep it. */
    private static final int SEGMENT_COST = 320;

    private final Receivers receivers;
    private final Link link;
    private final Key key;
    private final Received first;
    private final Budget.Share share;
    private final int window;

    /** Null once the transfer is over, whole or not. */
    private @Nullable Reassembly parts;

    private long windowLast = 1;
    private long acknowledged;
    private long responseWindow = 1;
    private EventLoop.Timer timer = () -> {};

    Receiver(Receivers receivers, Key key, Received first) {
        this.receivers = receivers;
        this.key = key;
        this.first = first;
        link = receivers.link;
        share = receivers.budget.share();
        window = Math.max(1, link.limits().receiveDepth() / 8);
        parts = new Reassembly(first.mad());
    }

    void start() throws Violation {
        receivers.budget.checkSize(Objects.requireNonNull(parts).announcedLength());
        onData(first);
        if (parts != null) {
            expectMoreThan(1);
            if (!first.mad().isResponse()) {
                receivers.opening.add(this);
            }
        }
    }

    boolean isReceiving() {
        return parts != null;
    }

    boolean startedWith(Received segment) {
        return first.mad().equals(segment.mad());
    }

    void onData(Received segment) throws Violation {
        long number = segment.mad().get(Header.RMPP_SEGMENT);
        Reassembly open = parts;
        if (number > windowLast) {
            link.dropped("rmpp-past-window");
            return;
        }
        if (open == null || number <= acknowledged) {
            link.dropped("rmpp-duplicate");
            acknowledge(open == null ? acknowledged : open.contiguous());
            return;
        }
        if (open.has(number)) {
            link.dropped("rmpp-duplicate");
        } else {
            keep(open, segment, number);
        }
        if (open.isWhole()) {
            finish(open);
        } else if (open.contiguous() == windowLast) {
            grantWindow();
        } else if ((number == windowLast || open.endsAt(number)) && open.contiguous() > acknowledged) {
            // The sender has no more to send, and there is a gap: say where it should go back to.
            acknowledge(open.contiguous());
        }
    }

    void grantResponseWindow(long segments) {
        responseWindow = Math.max(1, segments);
    }

    long responseWindow() {
        return responseWindow;
    }

    /** Ends an unfinished transfer, and tells the peer. */
    void giveUp(Violation why) {
        if (parts != null) {
            link.dropped(why.fault().counter());
            link.transmit(Packets.refusal(first.mad(), why.fault()), first.source(), failure -> {});
            abandon(why.asFailure());
        }
    }

    /** Ends an unfinished transfer. A finished one stays known, or a late copy of it would be delivered again. */
    void abandon(IOException cause) {
        if (parts != null) {
            free();
            link.abandoned(first, cause);
        }
    }

    void free() {
        parts = null;
        timer.cancel();
        share.release();
        receivers.forget(key, this);
    }

    private void keep(Reassembly open, Received segment, long number) throws Violation {
        open.add(number, segment.mad());
        receivers.budget.checkSize(open.length());
        if (number > 1 || first.mad().isResponse()) {
            share.grow(SEGMENT_COST);
            receivers.opening.remove(this);
        }
        if (first.mad().isResponse() && !open.isWhole()) {
            link.progressed(segment);
        }
    }

    private void grantWindow() throws Violation {
        if (windowLast > 1 && first.mad().isResponse() && !link.isWanted(first)) {
            throw new Violation(Fault.UNSPECIFIED, "its request has ended");
        }
        long reached = windowLast;
        windowLast += window;
        acknowledge(reached);
    }

    private void acknowledge(long segment) {
        acknowledged = segment;
        link.transmit(
                Packets.ack(first.mad(), segment, windowLast),
                first.source(),
                failure ->
                        giveUp(new Violation(Fault.UNSPECIFIED, "an ACK could not be sent: " + failure.getMessage())));
    }

    private void finish(Reassembly whole) {
        parts = null;
        share.release();
        acknowledge(whole.contiguous());
        timer.cancel();
        timer = link.loop().schedule(LINGER.toNanos(), this::free);
        receivers.opening.remove(this);
        receivers.finished.add(this);
        link.deliver(first.with(whole.message()).reassembled());
    }

    private void expectMoreThan(long segments) {
        timer = link.loop().schedule(SLOWEST_WINDOW.toNanos(), () -> {
            if (acknowledged >= segments + window) {
                expectMoreThan(acknowledged);
            } else {
                giveUp(new Violation(
                        Fault.TOO_SLOW,
                        "it stalled for " + SLOWEST_WINDOW.toSeconds() + " s after segment " + acknowledged));
            }
        });
    }
}
