package org.madrigal.gateway.internal;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that all programs hold together: unread messages, unfinished calls and outstanding sends. */
final class MemoryBudget {
    static final int DEFAULT_MIB = 256;

    private final AtomicLong held = new AtomicLong();
    private final Runnable onExceeded;
    private volatile int limitMiB = DEFAULT_MIB;

    /** @param onExceeded runs on any thread, and must not block */
    MemoryBudget(Runnable onExceeded) {
        this.onExceeded = onExceeded;
    }

    void limit(int mebibytes) {
        limitMiB = mebibytes;
    }

    void add(long bytes) {
        held.addAndGet(bytes);
        if (bytes > 0 && isExceeded()) {
            onExceeded.run();
        }
    }

    boolean isExceeded() {
        return held.get() > (long) limitMiB << 20;
    }

    @Override
    public String toString() {
        return limitMiB + " MiB";
    }
}
