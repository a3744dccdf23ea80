package org.madrigal.core.internal.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The system's clock and daemon threads. Idle workers end by themselves, so there is nothing to shut down. */
public final class ThreadedScheduler implements Scheduler {
    private static final int IDLE_SECONDS = 5;
    private static final int MAX_JOINING_CONTINUATIONS = 32;

    private final Executor workers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> daemon(new Thread(null, task, "madrigal-worker", 0, false)));

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void drive(String name, Loop loop) {
        daemon(new Thread(null, loop::runUntilStopped, "madrigal-port " + name, 0, false))
                .start();
    }

    @Override
    public Executor workers() {
        return workers;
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
                IDLE_SECONDS,
                TimeUnit.SECONDS);
    }

    private static Thread daemon(Thread thread) {
        thread.setDaemon(true);
        // The inherited one could be an agent's, which would then never be collected.
        thread.setContextClassLoader(ThreadedScheduler.class.getClassLoader());
        return thread;
    }
}
