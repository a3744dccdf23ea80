package org.madrigal.monitor.internal;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.madrigal.monitor.Snapshot;

/**
 * The futures of the callers that wait for a subnet's sweep. Each completes on a worker of its own, so a continuation
 * that blocks holds up neither the sweeps nor another caller. Any thread may use this class.
 */
final class SweepWaiters {
    private final String uri;
    private final Executor workers;
    private final IdentityHashMap<CompletableFuture<Snapshot>, Boolean> waiting = new IdentityHashMap<>();
    private boolean closed;

    SweepWaiters(String uri, Executor workers) {
        this.uri = uri;
        this.workers = workers;
    }

    /** After {@link #close}, the future has already failed. */
    synchronized CompletableFuture<Snapshot> add() {
        if (closed) {
            return CompletableFuture.failedFuture(stopped());
        }
        var caller = new CompletableFuture<Snapshot>();
        waiting.put(caller, true);
        return caller;
    }

    synchronized void complete(CompletableFuture<Snapshot> caller, Snapshot result) {
        if (waiting.remove(caller) != null) {
            workers.execute(() -> caller.complete(result));
        }
    }

    synchronized void fail(CompletableFuture<Snapshot> caller, Throwable failure) {
        if (waiting.remove(caller) != null) {
            workers.execute(() -> caller.completeExceptionally(failure));
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Fails every future that still waits. */
    synchronized void close() {
        closed = true;
        List.copyOf(waiting.keySet()).forEach(caller -> fail(caller, stopped()));
    }

    private RuntimeException stopped() {
        return new IllegalStateException("the monitor of " + uri + " has stopped");
    }
}
