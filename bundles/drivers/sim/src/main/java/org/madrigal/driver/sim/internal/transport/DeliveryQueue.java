package org.madrigal.driver.sim.internal.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;

/** The packets that are on their way, in the order that they will arrive. */
public final class DeliveryQueue {
    /** About 100 MB. */
    static final int MAX_PACKETS = 262_144;

    private final EventLoop loop;
    private final Vl15Buffers vl15;
    private final Queue<Arrival> due = new ArrayDeque<>();
    private int delayed;

    /** A packet that has reached its port. */
    public record Arrival(Endpoint receiver, Received packet) {}

    public DeliveryQueue(EventLoop loop, Vl15Buffers vl15) {
        this.vl15 = vl15;
        this.loop = loop;
    }

    public void add(Endpoint receiver, Received packet, long delayNanos) {
        if (due.size() + delayed >= MAX_PACKETS) {
            receiver.dropped(DropReason.FABRIC_FULL);
            return;
        }
        var arrival = new Arrival(receiver, packet);
        if (delayNanos == 0) {
            arrive(arrival);
        } else {
            after(delayNanos, () -> arrive(arrival));
        }
    }

    private void arrive(Arrival arrival) {
        long wait = vl15.admit(arrival.receiver(), arrival.packet());
        if (wait == 0) {
            due.add(arrival);
        } else if (wait == Vl15Buffers.FULL) {
            arrival.receiver().dropped(DropReason.VL15_FULL);
        } else {
            after(wait, () -> due.add(arrival));
        }
    }

    private void after(long nanos, Runnable next) {
        delayed++;
        loop.schedule(nanos, () -> {
            delayed--;
            next.run();
        });
    }

    /** Removes the packets that are due, but no more than one receive list holds, since all may be for one queue pair. */
    public List<Arrival> takeDue() {
        int count = Math.min(due.size(), QpLimits.DEFAULT.receiveDepth());
        if (count == 0) {
            return List.of();
        }
        List<Arrival> taken = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Arrival arrival = due.remove();
            if (arrival.receiver().queuePair(arrival.packet().localQp()) == null) {
                arrival.receiver().dropped(DropReason.NO_QUEUE_PAIR);
            } else {
                taken.add(arrival);
            }
        }
        return taken;
    }

    public void clear() {
        due.clear();
    }
}
