package org.madrigal.driver.verbs.internal.ud;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;

class AddressHandlesTest implements AddressHandles.Source {
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final Set<Long> alive = new HashSet<>();
    private final List<AddressHandles.Handle> taken = new ArrayList<>();
    private final List<IOException> failures = new ArrayList<>();
    private long now;
    private long made;
    private boolean reachable = true;

    @Override
    public void create(Address path, LongConsumer done, Consumer<IOException> failed) {
        pending.add(() -> {
            if (reachable) {
                alive.add(++made);
                done.accept(made);
            } else {
                failed.accept(new IOException("unreachable"));
            }
        });
    }

    @Override
    public void destroy(long handle) {
        assertThat(alive.remove(handle)).isTrue();
    }

    @Override
    public void close() {}

    private AddressHandles.Handle get(AddressHandles cache, int lid) {
        cache.acquire(Address.gsi(Lid.of(lid)), taken::add, failures::add);
        Optional.ofNullable(pending.poll()).ifPresent(Runnable::run);
        return taken.get(taken.size() - 1);
    }

    @Test
    void sendsOnOnePathShareOneAttemptAndItsFailureIsNotRemembered() {
        var cache = new AddressHandles(this, false, new Clock());
        reachable = false;
        cache.acquire(Address.gsi(Lid.of(1)), taken::add, failures::add);
        cache.acquire(Address.gsi(Lid.of(1)).withQueuePair(40, 1), taken::add, failures::add);

        pending.remove().run();
        reachable = true;

        assertThat(pending).isEmpty();
        assertThat(failures).hasSize(2);
        assertThat(get(cache, 1).pointer).isEqualTo(1);
    }

    @Test
    void theCacheIsBoundedButNoHandleGoesWhileASendUsesIt() {
        var cache = new AddressHandles(this, false, new Clock());
        AddressHandles.Handle inUse = get(cache, 1);

        IntStream.rangeClosed(2, 3 * AddressHandles.LIMIT)
                .forEach(lid -> get(cache, lid).release());

        assertThat(alive).hasSize(AddressHandles.LIMIT + 1).contains(inUse.pointer);
        inUse.release();
        assertThat(alive).hasSize(AddressHandles.LIMIT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyRoceHandlesAreMadeAnewAfterAWhile(boolean roce) {
        var cache = new AddressHandles(this, roce, new Clock());
        get(cache, 1).release();

        now += AddressHandles.ROCE_LIFE_NANOS + 1;
        get(cache, 1).release();

        assertThat(alive).containsExactly(roce ? 2L : 1L);
    }

    /** The cache only reads the time. */
    private final class Clock implements EventLoop {
        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public Timer schedule(long delayNanos, Runnable task) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void execute(Runnable task) {
            throw new UnsupportedOperationException();
        }
    }
}
