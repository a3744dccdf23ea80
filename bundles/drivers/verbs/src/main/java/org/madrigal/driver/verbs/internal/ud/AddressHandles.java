package org.madrigal.driver.verbs.internal.ud;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;

/** A cache of the most recently used address handles. An evicted handle is destroyed once its sends have completed. */
final class AddressHandles implements AutoCloseable {
    static final int LIMIT = 1024;

    /** A RoCE handle holds its peer's MAC address, and Linux takes longer than this to give up on a neighbour. */
    static final long ROCE_LIFE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Source source;
    private final boolean expire;
    private final EventLoop clock;
    private final Map<Address, Handle> cache = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Address, List<Waiter>> awaited = new HashMap<>();

    /** Creates and destroys handles. */
    interface Source {
        /** Calls {@code made} or {@code failed} later, on the event loop. */
        void create(Address path, LongConsumer made, Consumer<IOException> failed);

        void destroy(long handle);

        void close();
    }

    AddressHandles(Source source, boolean expire, EventLoop clock) {
        this.source = source;
        this.expire = expire;
        this.clock = clock;
    }

    /**
     * Calls {@code taker} or {@code failed}, now or later. Calls for one path keep their order. The taker must release
     * the handle.
     */
    void acquire(Address to, Consumer<Handle> taker, Consumer<IOException> failed) {
        Address path = to.withQueuePair(0, 0).withPKeyIndex(0);
        Handle handle = cache.get(path);
        if (handle != null && !(expire && clock.nanoTime() - handle.madeAt > ROCE_LIFE_NANOS)) {
            taker.accept(handle.retain());
            return;
        }
        if (handle != null) {
            cache.remove(path);
            handle.release();
        }
        List<Waiter> waiters = awaited.computeIfAbsent(path, first -> new ArrayList<>());
        waiters.add(new Waiter(taker, failed));
        if (waiters.size() == 1) {
            source.create(path, pointer -> made(path, pointer), cause -> notMade(path, cause));
        }
    }

    private void made(Address path, long pointer) {
        var handle = new Handle(pointer);
        cache.put(path, handle);
        if (cache.size() > LIMIT) {
            Iterator<Handle> eldest = cache.values().iterator();
            eldest.next().release();
            eldest.remove();
        }
        waitersOf(path).forEach(waiter -> waiter.taker.accept(handle.retain()));
    }

    private void notMade(Address path, IOException cause) {
        waitersOf(path).forEach(waiter -> waiter.failed.accept(cause));
    }

    private List<Waiter> waitersOf(Address path) {
        return Objects.requireNonNull(awaited.remove(path));
    }

    @Override
    public void close() {
        source.close();
    }

    /** A handle with a reference count. The cache holds the first reference. */
    final class Handle {
        final long pointer;

        private final long madeAt = clock.nanoTime();
        private int users = 1;

        private Handle(long pointer) {
            this.pointer = pointer;
        }

        private Handle retain() {
            users++;
            return this;
        }

        void release() {
            if (--users == 0) {
                source.destroy(pointer);
            }
        }
    }

    private record Waiter(Consumer<Handle> taker, Consumer<IOException> failed) {}
}
