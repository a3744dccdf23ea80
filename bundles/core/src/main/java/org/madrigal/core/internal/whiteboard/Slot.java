package org.madrigal.core.internal.whiteboard;

import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The service that does one protocol step, if there is one. */
public final class Slot<T> {
    private final Grace grace;
    private final TreeMap<Rank, T> offered = new TreeMap<>();
    private volatile @Nullable T current;
    private volatile long awaitedUntil;

    Slot(Grace grace) {
        this.grace = grace;
        awaitedUntil = grace.now();
    }

    public @Nullable T get() {
        return current;
    }

    /** Until when work should wait for the successor of a service that left. */
    public long awaitedUntil() {
        return awaitedUntil;
    }

    synchronized void add(Rank rank, T service) {
        offered.put(rank, service);
        current = offered.firstEntry().getValue();
    }

    synchronized void remove(Rank rank) {
        offered.remove(rank);
        awaitedUntil = grace.endFromNow();
        current = offered.isEmpty() ? null : offered.firstEntry().getValue();
    }
}
