package org.madrigal.core.internal.hosting;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Whoever sends: a bundle, an agent or the core. Queues are shared fairly between owners, and limits apply to each. */
public final class Owner {
    private final String name;
    private final Executor completions;
    private final AtomicInteger outstanding = new AtomicInteger();
    private final LongAdder refused = new LongAdder();
    private final Set<Runnable> cleanUps = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public Owner(String name, Executor completions) {
        this.name = name;
        this.completions = completions;
    }

    public Executor completions() {
        return completions;
    }

    /** Counts one more send as outstanding until {@link #release}. Returns false at the limit. */
    public boolean admit(int limit) {
        if (outstanding.incrementAndGet() <= limit) {
            return true;
        }
        release();
        refused.increment();
        return false;
    }

    public void release() {
        outstanding.decrementAndGet();
    }

    public long refused() {
        return refused.sum();
    }

    public boolean isClosed() {
        return closed;
    }

    /** Runs the clean-up once, when the owner closes, or at once if it is closed already. */
    public void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
        if (closed) {
            close();
        }
    }

    public void forget(Runnable cleanUp) {
        cleanUps.remove(cleanUp);
    }

    public void close() {
        closed = true;
        for (Runnable cleanUp : List.copyOf(cleanUps)) {
            if (cleanUps.remove(cleanUp)) {
                cleanUp.run();
            }
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
