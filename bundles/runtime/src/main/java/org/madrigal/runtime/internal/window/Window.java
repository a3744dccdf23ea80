package org.madrigal.runtime.internal.window;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;

/**
 * Keeps a limited number of requests in flight, and sends the next as each one ends. It has no thread of its own.
 *
 * <p>The source and the handlers run one at a time, under the window's lock, on the thread that starts the window or
 * completes a response. So they need no lock of their own, and must not block.
 */
public final class Window {
    private final int size;
    private final Source source;
    private final Set<InFlight<?>> inFlight = Collections.newSetFromMap(new IdentityHashMap<>());
    private final CompletableFuture<Void> result = new CompletableFuture<>();
    private @Nullable Throwable failure;
    private boolean filling;

    /** Where a window's requests come from. */
    @FunctionalInterface
    public interface Source {
        /** Sends the next request. Returns null if there is none to send before another has ended. */
        @Nullable
        InFlight<?> sendNext();
    }

    private Window(int size, Source source) {
        this.size = size;
        this.source = source;
    }

    /**
     * Starts a window. The future completes when nothing is in flight and the source has nothing to send, and fails with
     * whatever the source or a handler throws. Its failure or cancellation cancels the requests in flight.
     */
    public static CompletableFuture<Void> run(int size, Source source) {
        var window = new Window(size, source);
        var unused = window.result.whenComplete((done, failure) -> window.cancelInFlight());
        window.advance(() -> {});
        return window.result;
    }

    /** Runs a handler and refills the window. The result completes outside the lock, since callers hang code on it. */
    private void advance(Runnable handler) {
        Throwable thrown;
        synchronized (this) {
            if (isOver()) {
                return;
            }
            try {
                handler.run();
                fill();
            } catch (Throwable e) {
                failure = e;
            }
            if (filling || (failure == null && !inFlight.isEmpty())) {
                return;
            }
            thrown = failure;
        }
        if (thrown == null) {
            result.complete(null);
        } else {
            result.completeExceptionally(thrown);
        }
    }

    private void fill() {
        // A response that is already complete is handled inside this loop, and must not nest another loop on the stack.
        if (filling) {
            return;
        }
        filling = true;
        try {
            while (!isOver() && inFlight.size() < size) {
                InFlight<?> request = source.sendNext();
                if (request == null) {
                    break;
                }
                track(request);
            }
        } finally {
            filling = false;
        }
    }

    private <T> void track(InFlight<T> request) {
        inFlight.add(request);
        var unused = request.response().whenComplete((answer, cause) -> advance(() -> handle(request, answer, cause)));
    }

    private <T> void handle(InFlight<T> request, T answer, @Nullable Throwable thrown) {
        inFlight.remove(request);
        Throwable cause =
                thrown instanceof CompletionException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (cause == null) {
            request.answered().accept(answer);
        } else if (cause instanceof MadException refusal) {
            request.failed().accept(refusal);
        } else {
            failure = cause;
        }
    }

    private boolean isOver() {
        return failure != null || result.isDone();
    }

    private void cancelInFlight() {
        List<InFlight<?>> requests;
        synchronized (this) {
            requests = List.copyOf(inFlight);
        }
        requests.forEach(request -> request.response().cancel(false));
    }
}
