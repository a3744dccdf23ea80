package org.madrigal.core.internal.hosting;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.driver.EventLoop;

/** The time limits of a swap. Any thread may use it. */
public final class Grace {
    public static final int DEFAULT_MILLIS = 5000;
    public static final int HAND_OVER_MILLIS = 10_000;

    private final EventLoop clock;
    private volatile long nanos = TimeUnit.MILLISECONDS.toNanos(DEFAULT_MILLIS);
    private volatile Duration handOverLimit = Duration.ofMillis(HAND_OVER_MILLIS);

    public Grace(EventLoop clock) {
        this.clock = clock;
    }

    public void set(Duration time) {
        nanos = time.toNanos();
    }

    /** How long work waits for the successor of a service that has left. */
    public long nanos() {
        return nanos;
    }

    public long endFromNow() {
        return clock.nanoTime() + nanos;
    }

    public void limitHandOver(Duration limit) {
        handOverLimit = limit;
    }

    /** How long each of an agent's {@code routes}, {@code handOver} and {@code takeOver} may take. */
    public Duration handOverLimit() {
        return handOverLimit;
    }
}
