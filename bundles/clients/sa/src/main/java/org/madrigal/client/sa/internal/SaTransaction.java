package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadException.Reason;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortInfo;

/** One SA request and its retries. After a try that finds no SA, it reads the SM's LID from the local PortInfo. */
final class SaTransaction<T> {
    static final int TRIES = 3;
    private static final Duration FIRST_TIMEOUT = Duration.ofSeconds(1);

    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final MadPort port;
    private final LocalPort first;
    private final Request<T> request;
    private final SaLocation sa;
    private final EventLoop loop;
    private final Executor workers;
    private final long mKey;
    private final long answersBefore;
    private volatile @Nullable Future<?> step;
    private int tries;
    private boolean followed;

    SaTransaction(
            MadPort port,
            LocalPort local,
            Request<T> request,
            SaLocation sa,
            EventLoop loop,
            Executor workers,
            long mKey) {
        this.port = port;
        this.first = local;
        this.request = request;
        this.sa = sa;
        this.loop = loop;
        this.workers = workers;
        this.mKey = mKey;
        answersBefore = sa.answers();
    }

    /** A port with no SA either stays silent or, as Linux does for an unclaimed Get or Set, returns "unsupported". */
    static boolean foundNoSa(Throwable failure) {
        return Requests.failedWith(failure, Status.UNSUPPORTED_ATTRIBUTE) || isSilence(failure);
    }

    CompletableFuture<T> start() {
        var unused = result.whenComplete((value, failure) -> cancelStep());
        sendAfterPause();
        return result;
    }

    private void sendAfterPause() {
        long pause = sa.pauseNanos();
        if (pause == 0) {
            send();
        } else {
            loop.schedule(pause, () -> workers.execute(this::send));
        }
    }

    private void send() {
        Address to = sa.address(local());
        if (!to.lid().isUnicast()) {
            locate(
                    to,
                    new MadException(request, Reason.REFUSED, "no subnet manager has configured " + port.uri(), null));
            return;
        }
        long sentAt = loop.nanoTime();
        run(
                request.toDefaultPartition(to)
                        .within(FIRST_TIMEOUT.multipliedBy(1L << tries))
                        .retries(0),
                (value, failure) -> {
                    if (failure == null) {
                        sa.answered();
                        result.complete(value);
                    } else if (foundNoSa(failure)) {
                        if (isSilence(failure) && to.equals(sa.address(local()))) {
                            sa.backOff(sentAt);
                        }
                        locate(to, (MadException) failure);
                    } else {
                        Requests.status(failure).ifPresent(status -> refused(status, sentAt));
                        result.completeExceptionally(failure);
                    }
                });
    }

    /** Busy arrives here only after the core's own retries, so later requests back off too. */
    private void refused(Status status, long sentAt) {
        if (status.isBusy()) {
            sa.backOff(sentAt);
        } else {
            sa.answered();
        }
    }

    private void locate(Address tried, MadException failure) {
        LocalPort local = local();
        run(Request.get(PortInfo.TYPE).modifier(local.number()).key(mKey).retries(0), (info, unread) -> {
            if (unread == null) {
                sa.correct(local, info);
            }
            if (!followed && !sa.address(local()).equals(tried)) {
                followed = true;
                tries = 0;
                sendAfterPause();
            } else if (isSilence(failure) && ++tries < TRIES) {
                sendAfterPause();
            } else {
                sa.gaveUp(answersBefore);
                result.completeExceptionally(isSilence(failure) ? silence(failure) : failure);
            }
        });
    }

    private MadException silence(MadException last) {
        String causes = request.mad().get(Header.SA_KEY) == 0
                ? "is absent or overloaded"
                : "is absent or overloaded, or the SM_Key is wrong";
        return new MadException(
                last.request(),
                Reason.TIMED_OUT,
                "no response to " + TRIES + " tries: the subnet administrator " + causes,
                last);
    }

    private <U> void run(Request<U> next, BiConsumer<U, @Nullable Throwable> then) {
        if (result.isDone()) {
            return;
        }
        CompletableFuture<U> sent;
        try {
            sent = port.send(next);
        } catch (Throwable e) {
            // The port may be the caller's own wrapper, which can throw anything.
            result.completeExceptionally(e);
            return;
        }
        step = sent;
        if (result.isDone()) {
            cancelStep();
        }
        var unused = sent.whenComplete(then);
    }

    private void cancelStep() {
        Future<?> current = step;
        if (current != null && !current.isDone()) {
            current.cancel(false);
        }
    }

    private LocalPort local() {
        return port.local().orElse(first);
    }

    private static boolean isSilence(Throwable failure) {
        return failure instanceof MadException e && e.reason() == Reason.TIMED_OUT;
    }
}
