package org.madrigal.core.internal.hosting;

import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.runtime.internal.hosting.SerialExecutor;
import org.madrigal.runtime.internal.hosting.TimedCall;

/** A snooper or port listener behind its queue. Any thread may use it. */
public final class Observer<S> {
    private final S service;
    private final Publication publication;
    private final Owner owner;
    private final Scheduler scheduler;
    private final SerialExecutor<Runnable> calls;

    /** Each event loop holds the read lock while it calls the service, so that a withdrawal can wait for it. */
    private final ReentrantReadWriteLock callsOnLoops = new ReentrantReadWriteLock();

    private volatile boolean withdrawn;

    public Observer(S service, Publication publication, Owner owner, int queueLimit, Scheduler scheduler) {
        this.service = service;
        this.publication = publication;
        this.owner = owner;
        this.scheduler = scheduler;
        calls = new SerialExecutor<>(queueLimit, scheduler.workers(), this::failed);
    }

    public PortFilter ports() {
        return publication.ports();
    }

    public Owner owner() {
        return owner;
    }

    /** Calls the service on its own thread. Returns false when its queue is full. */
    public boolean offer(Consumer<S> call, int bytes) {
        return calls.offer(() -> call.accept(service), bytes);
    }

    /** The same, but on the loop if the service has declared itself non-blocking. */
    public boolean offer(Consumer<S> call, Executor loop) {
        if (!publication.nonBlocking()) {
            return offer(call, 0);
        }
        loop.execute(() -> callOnLoop(call));
        return true;
    }

    /** Delivers what is queued, within a time limit. No call starts after this returns. */
    public void withdraw() {
        withdrawn = true;
        scheduler.await(
                () -> callsOnLoops.getReadLockCount() == callsOnLoops.getReadHoldCount(), TimedCall.LIMIT.toNanos());
        calls.drainAndClose();
        owner.close();
    }

    private void callOnLoop(Consumer<S> call) {
        callsOnLoops.readLock().lock();
        try {
            if (!withdrawn) {
                call.accept(service);
            }
        } catch (Throwable e) {
            failed(e);
        } finally {
            callsOnLoops.readLock().unlock();
        }
    }

    private void failed(Throwable cause) {
        scheduler.failed(publication.name() + " of " + publication.bundle(), cause);
    }
}
