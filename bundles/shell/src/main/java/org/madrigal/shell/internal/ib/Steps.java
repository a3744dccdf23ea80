package org.madrigal.shell.internal.ib;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;

/**
 * Requests to one node, one at a time, since its firmware answers no faster for being asked more. A bad status costs
 * only its own step, but silence ends them all, so that a dead node costs one timeout.
 */
final class Steps {
    private final Queue<Step<?>> waiting = new ArrayDeque<>();
    private final List<MadException> failures = new ArrayList<>();
    private final CompletableFuture<List<MadException>> result = new CompletableFuture<>();
    private volatile @Nullable Future<?> current;
    private @Nullable Runnable afterwards;

    private record Step<T>(Supplier<CompletableFuture<T>> ask, Consumer<T> use) {}

    /** Adds a step. {@code use} may run on the port's event loop, and may add further steps. */
    <T> void add(Supplier<CompletableFuture<T>> ask, Consumer<T> use) {
        waiting.add(new Step<>(ask, use));
    }

    /** Runs once, when no step is left, unless the node fell silent. It may add further steps. */
    void afterwards(Runnable action) {
        afterwards = action;
    }

    /** Gives the failures. It fails itself only if the local port goes away, and cancelling it ends the steps. */
    CompletableFuture<List<MadException>> start() {
        var unused = result.whenComplete(
                (done, failure) -> Optional.ofNullable(current).ifPresent(step -> step.cancel(false)));
        proceed(() -> {});
        return result;
    }

    private void proceed(Runnable first) {
        try {
            first.run();
            Runnable last = afterwards;
            if (waiting.isEmpty() && last != null) {
                afterwards = null;
                last.run();
            }
            if (waiting.isEmpty() || result.isDone()) {
                result.complete(failures);
            } else {
                take(waiting.remove());
            }
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
        }
    }

    private <T> void take(Step<T> step) {
        CompletableFuture<T> answer = step.ask().get();
        current = answer;
        var unused = answer.whenComplete(
                (value, failure) -> proceed(failure == null ? () -> step.use().accept(value) : () -> failed(failure)));
    }

    private void failed(Throwable failure) {
        if (!(failure instanceof MadException e)
                || e.reason() == MadException.Reason.PORT_DOWN
                || e.reason() == MadException.Reason.CANCELLED) {
            throw new CompletionException(failure);
        }
        failures.add(e);
        if (e.reason() != MadException.Reason.STATUS) {
            waiting.clear();
            afterwards = null;
        }
    }
}
