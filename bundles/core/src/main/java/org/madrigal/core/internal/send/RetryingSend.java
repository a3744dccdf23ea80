package org.madrigal.core.internal.send;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;

/**
 * Gets a send through: waits for the windows, sends, times out and retries, backs off on Busy and follows redirects.
 *
 * <p>A plain retry keeps its transaction ID, so that a late response to an earlier try still counts. After Busy, a
 * redirect or any RMPP, a request takes a new ID, so that a duplicate of the last answer is not taken for the next. A
 * one-packet Set keeps its ID throughout, since the responder knows a repeat by it.
 */
final class RetryingSend implements SendAttempt.Listener {
    private static final long FIRST_BUSY_WAIT = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MAX_BUSY_DOUBLINGS = 7;
    private static final int REDIRECT_DECISION_SECONDS = 10;

    /** How long past its own deadline a driver that times requests may stay silent, at least. */
    private static final long DRIVER_GRACE = TimeUnit.SECONDS.toNanos(1);

    /** An RMPP sender waits 2 s before it sends again, so a response that has begun gets at least this long to grow. */
    private static final long RMPP_STALL = TimeUnit.SECONDS.toNanos(10);

    private final Transaction transaction;
    private final Request<?> request;
    private final Qp qp;
    private final TransactionTable table;
    private final SendPath path;
    private final RedirectState redirects;
    private Phase phase = Phase.QUEUED;
    private int sequence;
    private long timeoutNanos;
    private long firstSent;
    private int unanswered;
    private int busyAnswers;
    private boolean acknowledged;
    private boolean responseBegan;

    /** Null for a send that awaits no response. */
    private Windows.@Nullable Place place;

    private @Nullable SendAttempt attempt;
    private EventLoop.@Nullable Timer timer;

    private enum Phase {
        QUEUED,
        SENDING,
        AWAITING,
        /** Backing off, or asking where a redirect leads. */
        PAUSED,
        OVER
    }

    RetryingSend(Transaction transaction, Qp qp, TransactionTable table, SendPath path, RedirectState redirects) {
        this.transaction = transaction;
        this.qp = qp;
        this.table = table;
        this.path = path;
        this.redirects = redirects;
        request = transaction.request();
        timeoutNanos = request.timeout().toNanos();
    }

    Transaction transaction() {
        return transaction;
    }

    int sequence() {
        return sequence;
    }

    int unanswered() {
        return unanswered;
    }

    Qp qp() {
        return qp;
    }

    void start(Windows windows) {
        sequence = table.add(this);
        if (Transaction.isTracked(request)) {
            place = windows.placeFor(transaction.owner(), request.mad(), redirects.address(), this::sendFirst);
            place.enter();
        } else {
            send();
        }
    }

    /** A response can overtake its request's send completion, and a Set's can come during a pause. */
    boolean awaits(DevicePort port, Mad response) {
        return place != null
                && (phase == Phase.SENDING || phase == Phase.AWAITING || (phase == Phase.PAUSED && keepsId()))
                && qp.port().equals(port)
                && response.get(Header.CLASS) == request.mad().get(Header.CLASS);
    }

    void onResponse(Received response) {
        Status status = response.mad().status();
        if ((status.isRedirect() || status.isBusy()) && answersEarlierTry(response)) {
            qp.counters().drop(Drop.UNMATCHED_RESPONSE);
        } else if (status.isRedirect() && redirects.canFollow()) {
            follow(response);
        } else if (status.isBusy()
                && request.waitsOnBusy()
                && busyAnswers < qp.port().device().settings().get().busyRetries()) {
            qp.counters().count(Counter.BUSY_RETRIES);
            pause();
            startTimer(FIRST_BUSY_WAIT << Math.min(busyAnswers++, MAX_BUSY_DOUBLINGS), this::send);
        } else {
            answer(response);
        }
    }

    void onUnanswered() {
        if (phase != Phase.PAUSED) {
            retryOrTimeOut("");
        }
    }

    void onResponseGrew() {
        responseBegan = true;
        awaitResponse();
    }

    void onResponseAbandoned(IOException cause) {
        Runnable giveUp = () -> transaction.fail("the response was broken off: " + cause.getMessage(), cause);
        responseBegan = true;
        if (mustNotBeSentAgain()) {
            giveUp.run();
        } else {
            retryOr(giveUp);
        }
    }

    void reschedule(long newTimeoutNanos) {
        timeoutNanos = newTimeoutNanos;
        if (phase == Phase.AWAITING) {
            startTimer(timeoutNanos, this::expire);
        }
    }

    /** With {@code revoke}, a response that is still to come is kept from everybody. */
    void end(boolean revoke) {
        boolean everSent = phase != Phase.QUEUED;
        phase = Phase.OVER;
        stopAttempt();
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
            awaitResponse();
        }
    }

    @Override
    public void acknowledged() {
        acknowledged = true;
        sent();
    }

    @Override
    public void consumed() {
        transaction.sent();
    }

    @Override
    public void timedOut(String detail) {
        redirects.abandon();
        transaction.timedOut(detail);
    }

    @Override
    public void failed(IOException cause) {
        redirects.abandon();
        transaction.fail(Causes.describe(cause), cause);
    }

    private void sendFirst() {
        firstSent = qp.loop().nanoTime();
        redirects.takeKnownTarget();
        send();
    }

    private void send() {
        if (!transaction.maySend()) {
            return;
        }
        phase = Phase.SENDING;
        Duration timeout = place == null ? Duration.ZERO : Duration.ofNanos(timeoutNanos);
        attempt = new SendAttempt(
                qp, transaction.owner(), withId(), redirects.address(), timeout, request.retries(), this);
        path.send(attempt);
    }

    private Mad withId() {
        Mad mad = request.mad();
        if (mad.isResponse()) {
            return mad;
        }
        return mad.with(
                Header.TRANSACTION_ID,
                place == null
                        ? TransactionIds.untracked(transaction.client(), mad.transactionId())
                        : TransactionIds.tracked(transaction.client(), sequence));
    }

    private void awaitResponse() {
        phase = Phase.AWAITING;
        long wait = responseBegan ? Math.max(timeoutNanos, RMPP_STALL) : timeoutNanos;
        startTimer(
                qp.offloads(DriverQueuePair.Offload.RESPONSE_MATCHING) ? wait + driverGrace(wait) : wait, this::expire);
    }

    /** A timer of Linux can be an eighth late. If ours came first, the driver's would end the next try as well. */
    private static long driverGrace(long wait) {
        return Math.max(DRIVER_GRACE, wait / 4);
    }

    private void expire() {
        retryOrTimeOut(" of " + TimeUnit.NANOSECONDS.toMillis(timeoutNanos) + " ms");
    }

    private void retryOrTimeOut(String length) {
        Address tried = redirects.address();
        path.unanswered(qp.port(), tried);
        retryOr(() -> transaction.timedOut("no answer to " + triesText() + length
                + Partitions.whySilent(request, tried, qp.port().local())));
    }

    private void retryOr(Runnable giveUp) {
        if (unanswered++ >= request.retries()) {
            redirects.abandon();
            giveUp.run();
        } else if (mustNotBeSentAgain()) {
            awaitResponse();
        } else {
            qp.counters().count(Counter.RETRIES);
            if (redirects.abandon() || responseBegan || request.mad().isRmpp()) {
                pause();
            } else {
                stopAttempt();
            }
            send();
        }
    }

    private void follow(Received redirect) {
        pause();
        startTimer(
                TimeUnit.SECONDS.toNanos(REDIRECT_DECISION_SECONDS),
                () -> transaction.fail("no redirect handler decided within " + REDIRECT_DECISION_SECONDS + " s", null));
        redirects.follow(redirect, (followed, failure) -> {
            if (phase != Phase.PAUSED) {
                return;
            }
            if (failure != null) {
                transaction.fail(Objects.requireNonNullElse(failure.getMessage(), failure.toString()), failure);
            } else if (followed) {
                qp.counters().count(Counter.REDIRECTS_FOLLOWED);
                stopTimer();
                send();
            } else {
                answer(redirect);
            }
        });
    }

    private void answer(Received response) {
        qp.counters().answeredAfter(request.mad().madClass(), qp.loop().nanoTime() - firstSent);
        if (place != null && unanswered == 0 && busyAnswers == 0) {
            place.answered();
        }
        transaction.answered(response);
    }

    private void pause() {
        phase = Phase.PAUSED;
        acknowledged = false;
        responseBegan = false;
        stopAttempt();
        if (!keepsId()) {
            table.revoke(sequence);
            sequence = table.add(this);
        }
    }

    private boolean keepsId() {
        return AtMostOnce.appliesTo(request.mad()) && !request.mad().isRmpp();
    }

    /** The peer has the whole of this RMPP Set. Sent again under a new ID, as RMPP needs, it would run twice. */
    private boolean mustNotBeSentAgain() {
        return (acknowledged || responseBegan) && AtMostOnce.appliesTo(request.mad()) && !keepsId();
    }

    private boolean answersEarlierTry(Received response) {
        return keepsId() && (phase == Phase.PAUSED || redirects.hasLeft(response.source()));
    }

    private void stopAttempt() {
        stopTimer();
        if (attempt != null) {
            attempt.cancel();
            attempt = null;
        }
    }

    private void startTimer(long nanos, Runnable task) {
        stopTimer();
        timer = qp.loop().schedule(nanos, task);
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
