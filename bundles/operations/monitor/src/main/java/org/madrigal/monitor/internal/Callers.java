package org.madrigal.monitor.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.madrigal.monitor.Snapshot;

/** Those who wait for a subnet's sweep. None is left waiting when its monitor stops. Any thread may use it. */
final class Callers {
    private final String uri;
    private final List<CompletableFuture<Snapshot>> waiting = new ArrayList<>();
    private boolean closed;

    Callers(String uri) {
        this.uri = uri;
    }

    /** Once this is closed, the future has already failed. */
    synchronized CompletableFuture<Snapshot> add() {
        if (closed) {
            return CompletableFuture.failedFuture(stopped());
        }
        var caller = new CompletableFuture<Snapshot>();
        waiting.add(caller);
        return caller;
    }

    /** A future that is done would keep its snapshot in memory. */
    synchronized void dropServed() {
        waiting.removeIf(CompletableFuture::isDone);
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        waiting.forEach(caller -> caller.completeExceptionally(stopped()));
    }

    private RuntimeException stopped() {
        return new IllegalStateException("the monitor of " + uri + " has stopped");
    }
}
