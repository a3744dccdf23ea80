package org.madrigal.rmpp.internal;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** One queue pair's part of a pool in which a newcomer is never refused: the oldest makes room for it. */
final class Lobby<T> {
    /**
     * What a queue pair may hold even when others have filled the pool. An embedded fabric has tens of thousands of them,
     * so once the pool is overdrawn by its own size that falls to one.
     */
    static final int GUARANTEED = 16;

    private final Budget.Pool pool;
    private final Consumer<T> onEviction;
    private final Set<T> members = new LinkedHashSet<>();

    Lobby(Budget.Pool pool, Consumer<T> onEviction) {
        this.pool = pool;
        this.onEviction = onEviction;
    }

    void add(T newcomer) {
        members.add(newcomer);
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
