package org.madrigal.core.internal.whiteboard;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** How long work waits for the successor of a service that has left. */
public final class Grace {
    public static final int DEFAULT_MILLIS = 5000;

    private final LongSupplier clock;
    private volatile long nanos = TimeUnit.MILLISECONDS.toNanos(DEFAULT_MILLIS);

    Grace(LongSupplier clock) {
        this.clock = clock;
    }

    public void set(Duration time) {
        nanos = time.toNanos();
    }

    public long nanos() {
        return nanos;
    }

    long now() {
        return clock.getAsLong();
    }

    long endFromNow() {
        return now() + nanos;
    }
}
