package org.madrigal.runtime.internal.hosting;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one service's calls in order, behind a bounded queue. It holds a worker only while it has a call to run, and no
 * call can end it. Any thread may use it.
 */
public final class SerialExecutor<T extends Runnable> {
    private final Quota quota;
    private final Executor workers;
    private final Consumer<Throwable> onFailure;
    private final Deque<Entry<T>> queue = new ArrayDeque<>();
    private boolean scheduled;
    private boolean closed;
    private @Nullable Thread inCall;

    /**
     * An executor that is open.
     *
     * @param workers {@link Workers#SHARED}, or a test's
     * @param onFailure takes whatever a call throws, to charge it to the service
     */
    public SerialExecutor(int capacity, Executor workers, Consumer<Throwable> onFailure) {
        quota = new Quota(capacity);
        this.workers = workers;
        this.onFailure = onFailure;
    }

    /**
     * Returns false when the queue is full, by count or by bytes. After {@link #close}, the call is dropped.
     *
     * @param bytes the size of the message that the call holds
     */
    public boolean offer(T call, int bytes) {
        synchronized (this) {
            if (closed) {
                return true;
            }
            if (!quota.take(bytes)) {
                return false;
            }
            queue.add(new Entry<>(call, bytes));
            if (scheduled) {
                return true;
            }
            scheduled = true;
        }
        workers.execute(this::work);
        return true;
    }

    /** The calls that have not started. */
    public synchronized int size() {
        return queue.size();
    }

    /** Removes the calls that have not started. */
    public synchronized List<T> takeAll() {
        List<T> waiting = queue.stream().map(Entry::call).toList();
        queue.clear();
        quota.clear();
        return waiting;
    }

    public synchronized boolean isInCall() {
        return inCall != null;
    }

    public synchronized boolean isInCallOnThisThread() {
        return Thread.currentThread().equals(inCall);
    }

    /** Interrupts the call that is running, if one is. */
    public synchronized void interrupt() {
        if (inCall != null) {
            inCall.interrupt();
        }
    }

    /** Drops the calls that have not started. No call starts after this returns, but one may still be running. */
    public synchronized void close() {
        closed = true;
        takeAll();
    }

    /**
     * Runs the calls that are queued, and closes. After {@link TimedCall#LIMIT} it interrupts the running call and drops
     * the rest. A service that withdraws itself from inside a call gets no further ones.
     */
    public void drainAndClose() {
        boolean fromInside = isInCallOnThisThread();
        synchronized (this) {
            closed = true;
        }
        try {
            if (!fromInside) {
                TimedCall.call("its last calls", this, this::drain);
            }
        } catch (CallFailedException e) {
            interrupt();
            onFailure.accept(e);
        } finally {
            close();
        }
    }

    /** It takes over from the workers, since a test's workers run only while the test steps them. */
    private boolean drain() throws InterruptedException {
        do {
            synchronized (this) {
                while (inCall != null) {
                    wait();
                }
            }
            work();
        } while (size() > 0 || isInCall());
        return true;
    }

    private void work() {
        for (T call = next(); call != null; call = next()) {
            try {
                call.run();
            } catch (Throwable e) {
                onFailure.accept(e);
            }
        }
    }

    private synchronized @Nullable T next() {
        if (inCall != null && !isInCallOnThisThread()) {
            return null;
        }
        Entry<T> entry = queue.poll();
        scheduled = entry != null;
        inCall = scheduled ? Thread.currentThread() : null;
        if (entry == null) {
            if (closed) {
                notifyAll();
            }
            return null;
        }
        quota.give(entry.bytes());
        return entry.call();
    }

    private record Entry<T>(T call, int bytes) {}
}
