package org.madrigal.core.internal.loop;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The time that a loop's timers go by, which leaves out the loop's stalls. While the loop cannot run, as in a long garbage
 * collection, it sends nothing and an embedded fabric carries nothing. A timeout that ran on would blame the peer for that.
 */
final class TimerClock {
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final LongSupplier nanoTime;
    private long lastRead;
    private long plannedSleep;
    private long stalled;

    TimerClock(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        lastRead = nanoTime.getAsLong();
    }

    long now() {
        long now = nanoTime.getAsLong();
        long late = now - lastRead - plannedSleep;
        if (late > STALL_NANOS) {
            stalled += late;
        }
        lastRead = now;
        plannedSleep = 0;
        return now - stalled;
    }

    /** Says that the loop is idle, and means not to read the clock for this long. */
    void sleepsFor(long nanos) {
        plannedSleep = nanos;
    }
}
