package org.madrigal.runtime.internal.time;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.log.RateLimitedLog;

/** An event loop with no device, on the system's clock. Any thread may use it. Its thread exists only while it has work. */
public final class ThreadLoop implements EventLoop {
    private static final RateLimitedLog LOG = new RateLimitedLog(ThreadLoop.class);

    private final String name;
    private final ScheduledThreadPoolExecutor executor;

    public ThreadLoop(String name) {
        this.name = name;
        executor = new ScheduledThreadPoolExecutor(
                1, task -> Workers.newThread(name, task), new ThreadPoolExecutor.DiscardPolicy());
        executor.setRemoveOnCancelPolicy(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        executor.setKeepAliveTime(Workers.IDLE_SECONDS, TimeUnit.SECONDS);
        executor.allowCoreThreadTimeOut(true);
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
    public Timer schedule(long delayNanos, Runnable task) {
        Future<?> timer = executor.schedule(() -> run(task), delayNanos, TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    /** Drops its timers and all later tasks, and waits this long at most for the tasks that are due. */
    public void close(Duration limit) {
        executor.shutdown();
        try {
            executor.awaitTermination(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (Throwable e) {
            LOG.error("A task of " + name + " failed", e);
        }
    }
}
