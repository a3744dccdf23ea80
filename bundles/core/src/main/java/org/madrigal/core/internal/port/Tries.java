package org.madrigal.core.internal.port;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.QuietLog;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;

/** Gets a send through: waits for the windows, sends, times out and retries, backs off on Busy and follows redirects. */
final class Tries implements Posting.Listener {
    private static final long FIRST_BUSY_WAIT = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MAX_BUSY_DOUBLINGS = 7;
    private static final int REDIRECT_DECISION_SECONDS = 10;

    /** How long past its own deadline a driver that times requests may stay silent. */
    private static final long DRIVER_GRACE = TimeUnit.SECONDS.toNanos(1);

    /** An RMPP sender waits 2 s before it sends again, so a response that has begun gets at least this long to grow. */
    private static final long RMPP_STALL = TimeUnit.SECONDS.toNanos(10);

    final Qp qp;
    private final Transaction transaction;
    private final Transactions table;
    private final int client;
    private final Request<?> request;
    private final Detour detour;
    private Phase phase = Phase.QUEUED;
    private int sequence;
    private long timeoutNanos;
    private long firstSent;
    private int unanswered;
    private int busyAnswers;
    private boolean responseBegan;
    private Windows.@Nullable Place place;
    private @Nullable Posting posting;
    private EventLoop.@Nullable Timer timer;

    private enum Phase {
        QUEUED,
        SENDING,
        AWAITING,
        /** Backing off, or asking where a redirect leads. */
        PAUSED,
        OVER
    }

    Tries(Transaction transaction, Qp qp, int client, Request<?> request) {
        this.transaction = transaction;
        this.qp = qp;
        this.client = client;
        this.request = request;
        table = qp.port.device.transactions;
        detour = new Detour(qp.port, request);
        timeoutNanos = request.timeout().toNanos();
    }

    void begin() {
        sequence = table.add(transaction);
        if (Transaction.isTracked(request)) {
            place = qp.port.windows().placeFor(transaction.owner(), request.mad(), detour.address(), this::sendFirst);
            place.enter();
        } else {
            send();
        }
    }

    boolean awaits(Port port, Mad response) {
        return place != null
                && (phase == Phase.SENDING || phase == Phase.AWAITING)
                && qp.port.equals(port)
                && response.get(Header.CLASS) == request.mad().get(Header.CLASS);
    }

    /** A response can overtake the send's completion, and counts all the same. */
    void onResponse(Received response) {
        Status status = response.mad().status();
        if (status.isRedirect() && detour.isPossible()) {
            follow(response);
        } else if (status.isBusy()
                && request.waitsOnBusy()
                && busyAnswers < qp.port.settings().busyRetries()) {
            qp.port.counters.count(Counter.BUSY_RETRIES);
            pause();
            startTimer(FIRST_BUSY_WAIT << Math.min(busyAnswers++, MAX_BUSY_DOUBLINGS), this::send);
        } else {
            answer(response);
        }
    }

    void onUnanswered() {
        retryOr(() -> transaction.timedOut("no answer to " + triesText()));
    }

    void responseGrew() {
        responseBegan = true;
        phase = Phase.AWAITING;
        awaitResponse();
    }

    void responseAbandoned(IOException cause) {
        responseBegan = true;
        retryOr(() -> transaction.fail("the response was broken off: " + cause.getMessage(), cause));
    }

    void reschedule(long newTimeoutNanos) {
        timeoutNanos = newTimeoutNanos;
        if (phase == Phase.AWAITING) {
            startTimer(timeoutNanos, this::expire);
        }
    }

    /** With {@code revoke}, a response that is still to come is kept from everyone. */
    void end(boolean revoke) {
        boolean everSent = phase != Phase.QUEUED;
        phase = Phase.OVER;
        stopTry();
        if (revoke && everSent && place != null) {
            table.revoke(sequence);
        } else {
            table.remove(sequence);
        }
        if (place != null) {
            place.leave();
        }
    }

    @Override
    public void sent() {
        if (place == null) {
            transaction.sent();
        } else {
            phase = Phase.AWAITING;
            awaitResponse();
        }
    }

    @Override
    public void consumed() {
        transaction.sent();
    }

    @Override
    public void timedOut(String detail) {
        detour.abandon();
        transaction.timedOut(detail);
    }

    @Override
    public void failed(IOException cause) {
        detour.abandon();
        transaction.fail(QuietLog.describe(cause), cause);
    }

    private void sendFirst() {
        firstSent = qp.port.loop().nanoTime();
        detour.takeKnown();
        send();
    }

    private void send() {
        if (!transaction.isLive()) {
            return;
        }
        phase = Phase.SENDING;
        posting = new Posting(qp, transaction.owner(), stamped(), detour.address(), this)
                .awaiting(place == null ? Duration.ZERO : Duration.ofNanos(timeoutNanos), request.retries());
        posting.start();
    }

    private Mad stamped() {
        Mad mad = request.mad();
        if (mad.isResponse()) {
            return mad;
        }
        return mad.with(
                Header.TRANSACTION_ID,
                place == null
                        ? TransactionIds.untracked(client, mad.transactionId())
                        : TransactionIds.tracked(client, sequence));
    }

    private void awaitResponse() {
        long wait = responseBegan ? Math.max(timeoutNanos, RMPP_STALL) : timeoutNanos;
        startTimer(qp.offloads(DriverQueuePair.Offload.RESPONSE_MATCHING) ? wait + DRIVER_GRACE : wait, this::expire);
    }

    private void expire() {
        retryOr(() -> transaction.timedOut(
                "no answer to " + triesText() + " of " + TimeUnit.NANOSECONDS.toMillis(timeoutNanos) + " ms"));
    }

    /** A plain retry keeps its ID, so a late response to an earlier try still counts. RMPP peers would take it for a duplicate. */
    private void retryOr(Runnable giveUp) {
        boolean wasRedirected = detour.abandon();
        if (unanswered++ >= request.retries()) {
            giveUp.run();
            return;
        }
        qp.port.counters.count(Counter.RETRIES);
        if (responseBegan || wasRedirected || request.mad().isRmpp()) {
            pause();
        } else {
            stopTry();
        }
        send();
    }

    private void follow(Received redirect) {
        pause();
        startTimer(
                TimeUnit.SECONDS.toNanos(REDIRECT_DECISION_SECONDS),
                () -> transaction.fail("no redirect handler decided within " + REDIRECT_DECISION_SECONDS + " s", null));
        detour.follow(redirect, (followed, failure) -> {
            if (phase != Phase.PAUSED) {
                return;
            }
            if (failure != null) {
                transaction.fail(Objects.requireNonNullElse(failure.getMessage(), failure.toString()), failure);
            } else if (followed) {
                qp.port.counters.count(Counter.REDIRECTS_FOLLOWED);
                stopTimer();
                send();
            } else {
                answer(redirect);
            }
        });
    }

    private void answer(Received response) {
        qp.port.counters.answeredAfter(request.mad().madClass(), qp.port.loop().nanoTime() - firstSent);
        transaction.answered(response);
    }

    /** The next try gets a new ID, so that a duplicate of the last answer cannot be taken for its answer. */
    private void pause() {
        phase = Phase.PAUSED;
        responseBegan = false;
        stopTry();
        table.revoke(sequence);
        sequence = table.add(transaction);
    }

    private void stopTry() {
        stopTimer();
        if (posting != null) {
            posting.cancel();
            posting = null;
        }
    }

    private void startTimer(long nanos, Runnable task) {
        stopTimer();
        timer = qp.port.loop().schedule(nanos, task);
    }

    private void stopTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private String triesText() {
        return unanswered == 1 ? "1 try" : unanswered + " tries";
    }
}
