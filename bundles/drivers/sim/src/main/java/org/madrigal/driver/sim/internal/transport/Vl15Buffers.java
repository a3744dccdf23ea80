package org.madrigal.driver.sim.internal.transport;

import java.util.HashMap;
import java.util.Map;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.wire.pm.Counter;

/** Each switch handles one SMP at a time, its own or one that it steps along a directed route, and drops those that it has no room for. */
public final class Vl15Buffers {
    static final long FULL = -1;

    private static final long SERVICE_NANOS = 50_000;

    private final int capacity;
    private final EventLoop loop;
    private final Map<SimNode, Long> busyUntil = new HashMap<>();

    /** With a capacity of 0, SMPs take no time and none is dropped. */
    public Vl15Buffers(int capacity, EventLoop loop) {
        this.capacity = capacity;
        this.loop = loop;
    }

    public boolean isLimited() {
        return capacity > 0;
    }

    /** Returns the nanoseconds until the packet has had its turn, or {@link #FULL}. */
    long admit(Endpoint receiver, Received packet) {
        if (capacity == 0 || packet.localQp() != 0 || !receiver.port().node().isSwitch()) {
            return 0;
        }
        SimNode node = receiver.port().node();
        long now = loop.nanoTime();
        long ahead = Math.max(0, busyUntil.getOrDefault(node, now) - now);
        if (ahead > (capacity - 1) * SERVICE_NANOS) {
            node.port(packet.entryPort()).counters().increment(Counter.VL15_DROPPED);
            return FULL;
        }
        busyUntil.put(node, now + ahead + SERVICE_NANOS);
        return ahead + SERVICE_NANOS;
    }
}
