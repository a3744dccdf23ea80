package org.madrigal.runtime.internal.window;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;

/**
 * Requests to one node, one at a time, since its firmware answers no faster for being asked more. A bad status costs
 * only its own step, but silence ends them all, so that a dead node costs one timeout.
 */
public final class Steps {
    private final Queue<Step<?>> waiting = new ArrayDeque<>();
    private final List<MadException> failures = new ArrayList<>();

    private @Nullable Runnable afterwards;

    /** What is to be asked of one node. */
    public interface Job {
        /** Called once, when the job's turn has come. */
        Steps steps();
    }

    private record Step<T>(Supplier<CompletableFuture<T>> ask, Consumer<T> use) {}

    /** Adds a step. {@code use} may run on the port's event loop, and may add further steps. */
    public <T> void add(Supplier<CompletableFuture<T>> ask, Consumer<T> use) {
        waiting.add(new Step<>(ask, use));
    }

    /** Runs once, when no step is left, unless the node fell silent. It may add further steps. */
    public void afterwards(Runnable action) {
        afterwards = action;
    }

    /** Gives the failures. It fails itself only if the local port goes away, and cancelling it ends the steps. */
    public CompletableFuture<List<MadException>> start() {
        var result = new CompletableFuture<List<MadException>>();
        CompletableFuture<Void> window = Window.run(1, this::sendNext);
        var unused = window.whenComplete((done, failure) -> {
            if (failure == null) {
                result.complete(failures);
            } else {
                result.completeExceptionally(failure);
            }
        });
        var unusedToo = result.whenComplete((done, failure) -> window.cancel(false));
        return result;
    }

    private @Nullable InFlight<?> sendNext() {
        Runnable last = afterwards;
        if (waiting.isEmpty() && last != null) {
            afterwards = null;
            last.run();
        }
        return waiting.isEmpty() ? null : send(waiting.remove());
    }

    private <T> InFlight<T> send(Step<T> step) {
        return new InFlight<>(step.ask().get(), step.use(), this::failed);
    }

    private void failed(MadException e) {
        if (e.reason() == MadException.Reason.PORT_DOWN || e.reason() == MadException.Reason.CANCELLED) {
            throw e;
        }
        failures.add(e);
        if (e.reason() != MadException.Reason.STATUS) {
            waiting.clear();
            afterwards = null;
        }
    }
}
