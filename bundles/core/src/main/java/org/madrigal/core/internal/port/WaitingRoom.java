package org.madrigal.core.internal.port;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.loop.Quota;

/** Holds work while the agent or protocol that it needs is being swapped, and tries it again after each change. */
final class WaitingRoom {
    static final int LIMIT = 4096;

    private final EventLoop loop;
    private final Quota quota = new Quota(LIMIT);
    private List<Runnable> waiting = new ArrayList<>();
    private EventLoop.@Nullable Timer timer;
    private long timerDeadline;

    WaitingRoom(EventLoop loop) {
        this.loop = loop;
    }

    /** False if the room is full, or the time to wait is over. */
    boolean hold(Runnable retry, int bytes, long until) {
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

    boolean hasRoomFor(int bytes) {
        return quota.hasRoomFor(bytes);
    }

    void release() {
        stopTimer();
        List<Runnable> retries = waiting;
        waiting = new ArrayList<>();
        quota.clear();
        retries.forEach(Loop::guard);
    }

    void clear() {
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
