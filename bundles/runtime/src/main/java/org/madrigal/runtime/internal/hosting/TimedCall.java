package org.madrigal.runtime.internal.hosting;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.madrigal.runtime.internal.log.Causes;

/** One call into others' code, which the caller waits for. It runs on a worker, so that the wait can end without it. */
public final class TimedCall {
    /** How long others' code may keep a caller waiting. */
    public static final Duration LIMIT = Duration.ofSeconds(3);

    private TimedCall() {}

    /**
     * Gives what the code returns, which must not be null.
     *
     * @param what names the call in the failure, as in {@code routes()}
     * @param service whose code it is
     * @throws CallFailedException if the code throws anything, or takes longer than {@link #LIMIT} and is interrupted
     */
    public static <T> T call(String what, Object service, Callable<T> code) throws CallFailedException {
        return call(what, service, LIMIT, code);
    }

    /** The same, with a time limit of its own. */
    public static <T> T call(String what, Object service, Duration limit, Callable<T> code) throws CallFailedException {
        var task = new FutureTask<>(() -> Objects.requireNonNull(code.call(), "it returned null"));
        // A service may publish or withdraw itself from a synchronized method, and a worker would wait for that lock.
        Executor where = Thread.holdsLock(service) ? Runnable::run : Workers.SHARED;
        where.execute(task);
        try {
            return awaitUninterruptibly(task, limit);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new CallFailedException(what + " threw " + Causes.describe(cause), cause);
        } catch (TimeoutException e) {
            task.cancel(true);
            String time = limit.toMillisPart() == 0 ? limit.toSeconds() + " s" : limit.toMillis() + " ms";
            throw new CallFailedException(what + " did not return within " + time, null);
        }
    }

    /** As {@link #call}, for code with no result. */
    public static void run(String what, Object service, Runnable code) throws CallFailedException {
        call(what, service, () -> {
            code.run();
            return true;
        });
    }

    /** The caller's interruption is no fault of the code, so it is kept for later. */
    private static <T> T awaitUninterruptibly(Future<T> task, Duration limit)
            throws ExecutionException, TimeoutException {
        long deadline = System.nanoTime() + limit.toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
