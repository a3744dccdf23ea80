package org.madrigal.client.sa.internal;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The system's clock. Its threads exist only while they have work. */
final class ThreadClock implements Clock {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadClock.class);

    /** An idle thread keeps the classes of a bundle that has been updated, so it goes as soon as the core's do. */
    private static final long IDLE_SECONDS = 5;

    private final ScheduledThreadPoolExecutor owner = new ScheduledThreadPoolExecutor(1, threads("madrigal-sa"));
    private final ExecutorService workers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            threads("madrigal-sa-callback"));

    ThreadClock() {
        owner.setRemoveOnCancelPolicy(true);
        owner.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        owner.allowCoreThreadTimeOut(true);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void execute(Runnable task) {
        schedule(0, task);
    }

    @Override
    public Runnable schedule(long delayNanos, Runnable task) {
        Future<?> timer = owner.schedule(() -> run(task), delayNanos, TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    @Override
    public Executor workers() {
        return workers;
    }

    private static void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.error("A task of the SA client failed", e);
        }
    }

    private static ThreadFactory threads(String name) {
        return task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
