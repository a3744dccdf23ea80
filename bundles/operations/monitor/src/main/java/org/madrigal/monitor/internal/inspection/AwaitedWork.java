package org.madrigal.monitor.internal.inspection;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** The work of its own that one run of a check has the sweep wait for. Any thread may use it. */
final class AwaitedWork {
    static final Duration LONGEST = Duration.ofMinutes(10);

    private final List<Future<?>> started = new ArrayList<>();
    private List<CompletableFuture<?>> pending = new ArrayList<>();
    private Duration allowed = Duration.ZERO;

    synchronized <T> void add(CompletableFuture<T> work, Duration limit, Consumer<T> done) {
        started.add(work);
        if (limit.isNegative() || allowed.plus(limit).compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "a check may wait for at most " + LONGEST.toMinutes() + " minutes in one run");
        }
        allowed = allowed.plus(limit);
        pending.add(work.thenAccept(done));
    }

    /** The sum of the limits. */
    synchronized Duration allowed() {
        return allowed;
    }

    /** Removes what has been added since the last call. */
    synchronized List<CompletableFuture<?>> take() {
        List<CompletableFuture<?>> taken = pending;
        pending = new ArrayList<>();
        return taken;
    }

    synchronized List<Future<?>> started() {
        return List.copyOf(started);
    }
}
