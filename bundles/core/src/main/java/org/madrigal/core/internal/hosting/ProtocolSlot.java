package org.madrigal.core.internal.hosting;

import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;

/** The best-ranked service for one protocol step, if there is one. Any thread may use it. */
public final class ProtocolSlot<T> {
    private final Grace grace;
    private final TreeMap<Rank, T> offered = new TreeMap<>();
    private volatile @Nullable T current;
    private volatile long awaitedUntil;

    public ProtocolSlot(Grace grace, EventLoop clock) {
        this.grace = grace;
        awaitedUntil = clock.nanoTime();
    }

    public @Nullable T get() {
        return current;
    }

    /** Until when work should wait for the successor of a service that left. */
    public long awaitedUntil() {
        return awaitedUntil;
    }

    public synchronized void add(Rank rank, T service) {
        offered.put(rank, service);
        current = offered.firstEntry().getValue();
    }

    public synchronized void remove(Rank rank) {
        offered.remove(rank);
        awaitedUntil = grace.endFromNow();
        current = offered.isEmpty() ? null : offered.firstEntry().getValue();
    }
}
