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
import java.util.function.LongSupplier;
import org.madrigal.wire.Address;

/** The address handles that were used last. One that leaves the cache lives on until the sends that use it complete. */
final class AddressHandles implements AutoCloseable {
    static final int LIMIT = 1024;

    /** A RoCE handle holds its peer's MAC address, and Linux takes longer than this to give up on a neighbour. */
    static final long ROCE_LIFE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Source source;
    private final boolean expire;
    private final LongSupplier clock;
    private final Map<Address, Handle> cache = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Address, List<Waiter>> awaited = new HashMap<>();

    /** Where handles come from. */
    interface Source {
        /** Calls one of the two later, on the event loop. */
        void create(Address path, LongConsumer made, Consumer<IOException> failed);

        void destroy(long handle);

        void close();
    }

    AddressHandles(Source source, boolean expire, LongSupplier clock) {
        this.source = source;
        this.expire = expire;
        this.clock = clock;
    }

    /** Calls one of the two, now or later; for one path, in the order of the calls. The taker must release the handle. */
    void acquire(Address to, Consumer<Handle> taker, Consumer<IOException> failed) {
        Address path = to.withQueuePair(0, 0).withPKeyIndex(0);
        Handle handle = cache.get(path);
        if (handle != null && !(expire && clock.getAsLong() - handle.madeAt > ROCE_LIFE_NANOS)) {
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

    /** A handle, and a count of who uses it. The cache is the first. */
    final class Handle {
        final long pointer;

        private final long madeAt = clock.getAsLong();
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
