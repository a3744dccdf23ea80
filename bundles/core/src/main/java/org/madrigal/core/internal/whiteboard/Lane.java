package org.madrigal.core.internal.whiteboard;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.loop.Quota;

/** A bounded queue in front of code that may block. It holds a worker thread only while it has something to do. */
final class Lane<T> {
    /** How long a service that is going may take to finish what it is doing. */
    static final Duration LAST_CALL = Duration.ofSeconds(3);

    private final Quota quota;
    private final Executor workers;
    private final Consumer<T> consumer;
    private final Deque<Entry<T>> queue = new ArrayDeque<>();
    private boolean scheduled;
    private @Nullable Thread inCall;

    Lane(int capacity, Executor workers, Consumer<T> consumer) {
        quota = new Quota(capacity);
        this.workers = workers;
        this.consumer = consumer;
    }

    /** False if there is no room for it, or for the bytes of the message that it holds. */
    boolean offer(T item, int bytes) {
        synchronized (this) {
            if (!quota.take(bytes)) {
                return false;
            }
            queue.add(new Entry<>(item, bytes));
            if (scheduled) {
                return true;
            }
            scheduled = true;
        }
        workers.execute(this::work);
        return true;
    }

    synchronized int size() {
        return queue.size();
    }

    /** Takes back what has not started. */
    synchronized List<T> takeAll() {
        List<T> waiting = queue.stream().map(Entry::item).toList();
        queue.clear();
        quota.clear();
        return waiting;
    }

    synchronized boolean isInCallOnThisThread() {
        return Thread.currentThread().equals(inCall);
    }

    synchronized boolean isInCall() {
        return inCall != null;
    }

    synchronized void interrupt() {
        if (inCall != null) {
            inCall.interrupt();
        }
    }

    /** Hands over what is still queued, on this thread, for as long as a last call may take. */
    void finish() {
        List<T> rest = takeAll();
        long deadline = System.nanoTime() + LAST_CALL.toNanos();
        if (isInCallOnThisThread()) {
            return;
        }
        if (!await(() -> !isInCall(), deadline)) {
            interrupt();
            return;
        }
        rest.stream().takeWhile(item -> deadline - System.nanoTime() > 0).forEach(this::call);
    }

    /** Waits on another thread, and so by the real clock. It polls, which keeps all signalling off the packet path. */
    static boolean await(BooleanSupplier condition, long deadline) {
        while (!condition.getAsBoolean()) {
            if (deadline - System.nanoTime() <= 0) {
                return false;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return true;
    }

    private void work() {
        for (T item = next(); item != null; item = next()) {
            call(item);
        }
    }

    private void call(T item) {
        Loop.guard(() -> consumer.accept(item));
    }

    private synchronized @Nullable T next() {
        Entry<T> entry = queue.poll();
        scheduled = entry != null;
        inCall = scheduled ? Thread.currentThread() : null;
        if (entry == null) {
            return null;
        }
        quota.give(entry.bytes());
        return entry.item();
    }

    private record Entry<T>(T item, int bytes) {}
}
