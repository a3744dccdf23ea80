package org.madrigal.rmpp.internal;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** One queue pair's entries in a shared pool. A full pool refuses no new entry, but evicts the oldest one. */
final class EvictingSet<T> {
    /**
     * What a queue pair may hold even when others have filled the pool. An embedded fabric has tens of thousands of them,
     * so once the pool is overdrawn by its own size that falls to one.
     */
    static final int GUARANTEED = 16;

    private final Budget.Pool pool;
    private final Consumer<T> onEviction;
    private final Set<T> members = new LinkedHashSet<>();

    EvictingSet(Budget.Pool pool, Consumer<T> onEviction) {
        this.pool = pool;
        this.onEviction = onEviction;
    }

    void add(T entry) {
        members.add(entry);
        if (!pool.tryTake(1)) {
            pool.overdraw();
            if (members.size() > (pool.isTwiceFull() ? 1 : GUARANTEED)) {
                T oldest = members.iterator().next();
                remove(oldest);
                onEviction.accept(oldest);
            }
        }
    }

    void remove(T member) {
        if (members.remove(member)) {
            pool.give(1);
        }
    }
}
