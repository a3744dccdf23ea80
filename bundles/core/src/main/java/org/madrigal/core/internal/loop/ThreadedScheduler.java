package org.madrigal.core.internal.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.runtime.internal.time.ThreadLoop;

/** The system's clock and daemon threads. Idle workers end by themselves, so there is nothing to shut down. */
public final class ThreadedScheduler implements Scheduler {
    private static final int MAX_JOINING_CONTINUATIONS = 32;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final EventLoop clock = new ThreadLoop("madrigal-core");
    private final RateLimitedLog log = new RateLimitedLog(ThreadedScheduler.class);

    @Override
    public EventLoop clock() {
        return clock;
    }

    @Override
    public Loop startLoop(String name) {
        var loop = new Loop(System::nanoTime, cause -> failed("A task of port " + name, cause));
        Workers.newThread("madrigal-port " + name, loop::runUntilStopped).start();
        return loop;
    }

    @Override
    public Executor workers() {
        return Workers.SHARED;
    }

    /** One thread; but a fork-join pool adds a spare while CompletableFuture.join blocks it. */
    @Override
    public Executor newCompletions(String name) {
        return new ForkJoinPool(
                1,
                pool -> {
                    ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
                    thread.setName("madrigal-completions " + name);
                    return thread;
                },
                null,
                true,
                0,
                MAX_JOINING_CONTINUATIONS,
                1,
                pool -> true,
                Workers.IDLE_SECONDS,
                TimeUnit.SECONDS);
    }

    /** Polling keeps all signalling off the packet path. */
    @Override
    public boolean await(BooleanSupplier condition, long nanos) {
        long deadline = System.nanoTime() + nanos;
        while (!condition.getAsBoolean()) {
            if (deadline - System.nanoTime() <= 0) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }

    @Override
    public void failed(String culprit, Throwable cause) {
        log.error(culprit + " failed; the ports carry on", cause);
    }
}
