package org.madrigal.core.internal.whiteboard;

import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** A snooper or port listener behind its queue. */
public final class Observer<S> {
    private final S service;
    private final Publication publication;
    private final Owner owner;
    private final Lane<Consumer<S>> lane;

    Observer(S service, Publication publication, Owner owner, int queueLimit, Executor workers) {
        this.service = service;
        this.publication = publication;
        this.owner = owner;
        lane = new Lane<>(queueLimit, workers, call -> call.accept(service));
    }

    public PortFilter ports() {
        return publication.ports();
    }

    public Owner owner() {
        return owner;
    }

    /** Calls it on its own thread. False if its queue is full. */
    public boolean offer(Consumer<S> call, int bytes) {
        return lane.offer(call, bytes);
    }

    /** As {@link #offer}, but on the loop if it has declared itself non-blocking. */
    public boolean offer(Consumer<S> call, Executor loop) {
        if (!publication.nonBlocking()) {
            return offer(call, 0);
        }
        loop.execute(() -> call.accept(service));
        return true;
    }

    void finish() {
        lane.finish();
    }
}
