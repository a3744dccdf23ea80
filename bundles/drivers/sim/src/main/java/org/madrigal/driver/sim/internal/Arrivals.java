package org.madrigal.driver.sim.internal;

import java.util.ArrayDeque;
import java.util.Queue;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;

/** The packets that are on their way, in the order that they will arrive. */
final class Arrivals {
    /** About 100 MB. */
    static final int MAX_PACKETS = 262_144;

    private final EventLoop loop;
    private final Queue<Arrival> due = new ArrayDeque<>();
    private int delayed;
    private boolean closed;

    private record Arrival(EndPort receiver, Received packet) {}

    Arrivals(EventLoop loop) {
        this.loop = loop;
    }

    void add(EndPort receiver, Received packet, long delayNanos) {
        if (due.size() + delayed >= MAX_PACKETS) {
            receiver.dropped(Drop.FABRIC_FULL);
            return;
        }
        var arrival = new Arrival(receiver, packet);
        if (delayNanos == 0) {
            due.add(arrival);
            return;
        }
        delayed++;
        loop.schedule(delayNanos, () -> {
            delayed--;
            if (!closed) {
                due.add(arrival);
            }
        });
    }

    /** Hands over no more than one receive list holds, since all of them may be for one. */
    boolean deliver() {
        int count = Math.min(due.size(), QpLimits.DEFAULT.receiveDepth());
        for (int i = 0; i < count; i++) {
            Arrival arrival = due.remove();
            arrival.receiver().receive(arrival.packet());
        }
        return count > 0;
    }

    void close() {
        closed = true;
        due.clear();
    }
}
