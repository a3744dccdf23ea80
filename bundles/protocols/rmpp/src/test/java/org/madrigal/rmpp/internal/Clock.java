package org.madrigal.rmpp.internal;

import java.time.Duration;
import java.util.Comparator;
import java.util.TreeSet;
import org.madrigal.api.driver.EventLoop;

/** An event loop whose time moves only when the test says so. */
final class Clock implements EventLoop {
    private final TreeSet<Task> tasks =
            new TreeSet<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private long now;
    private long scheduled;

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public Timer schedule(long delayNanos, Runnable action) {
        var task = new Task(now + delayNanos, scheduled++, action);
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    @Override
    public void execute(Runnable task) {
        schedule(0, task);
    }

    void advance(Duration time) {
        long end = now + time.toNanos();
        while (!tasks.isEmpty() && tasks.first().due <= end) {
            Task task = tasks.pollFirst();
            now = task.due;
            task.action.run();
        }
        now = end;
    }

    void advanceMillis(long millis) {
        advance(Duration.ofMillis(millis));
    }

    boolean isIdle() {
        return tasks.isEmpty();
    }

    private record Task(long due, long order, Runnable action) {}
}
