package org.madrigal.core.internal.device;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.runtime.internal.hosting.Quota;
import org.madrigal.wire.Mad;

/** Holds work while the agent or protocol that it needs is being swapped, and tries it again after each change. */
public final class HoldQueue {
    static final int LIMIT = 4096;

    private final Loop loop;
    private final Quota quota = new Quota(LIMIT);
    private List<Runnable> waiting = new ArrayList<>();
    private EventLoop.@Nullable Timer timer;
    private long timerDeadline;

    public HoldQueue(Loop loop) {
        this.loop = loop;
    }

    /** Returns false when the queue is full, or the time to wait is over. */
    public boolean hold(Runnable retry, int bytes, long until) {
        long delay = until - loop.nanoTime();
        if (delay <= 0 || !quota.take(bytes)) {
            return false;
        }
        waiting.add(retry);
        if (timer == null || until - timerDeadline < 0) {
            stopTimer();
            timerDeadline = until;
            timer = loop.schedule(delay, this::release);
        }
        return true;
    }

    /** Holds work while a protocol bundle is being updated. Returns false if it cannot wait. */
    public boolean awaitSuccessor(ProtocolSlot<?> protocol, Runnable retry) {
        return hold(retry, Mad.SIZE, protocol.awaitedUntil());
    }

    public boolean hasRoomFor(int bytes) {
        return quota.hasRoomFor(bytes);
    }

    /** Tries all the work again, in the order that it came. */
    public void release() {
        stopTimer();
        List<Runnable> retries = waiting;
        waiting = new ArrayList<>();
        quota.clear();
        retries.forEach(loop::guard);
    }

    public void clear() {
        stopTimer();
        waiting.clear();
        quota.clear();
    }

    private void stopTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
