package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** How often something has lately happened on each port. A port where it has not takes no room. */
final class RecentCounts {
    /** Counts that are closer than this share of the window are joined, which bounds a port's entries. */
    private static final int STEPS = 16;

    private final Map<PortId, List<Count>> ports = new HashMap<>();

    private record Count(Instant time, double count) {}

    /** Of what took longer than the window, as across a restart, only the window's share counts. */
    void add(Port port, Instant now, double count, double seconds, Duration window) {
        if (count == 0) {
            return;
        }
        double share = count * Math.min(1, window.toMillis() / 1e3 / Math.max(seconds, 1e-3));
        List<Count> counts = ports.computeIfAbsent(PortId.of(port), id -> new ArrayList<>(1));
        int last = counts.size() - 1;
        if (last >= 0 && counts.get(last).time().plus(window.dividedBy(STEPS)).isAfter(now)) {
            counts.set(last, new Count(counts.get(last).time(), counts.get(last).count() + share));
        } else {
            counts.add(new Count(now, share));
        }
    }

    /** Drops what is older than the window, and gives the sums of the rest. */
    Map<PortId, Long> within(Duration window, Instant now) {
        Instant start = now.minus(window);
        ports.values().forEach(counts -> counts.removeIf(count -> !count.time().isAfter(start)));
        ports.values().removeIf(List::isEmpty);
        Map<PortId, Long> sums = new HashMap<>();
        ports.forEach((port, counts) -> sums.put(
                port, Math.round(counts.stream().mapToDouble(Count::count).sum())));
        return sums;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(ports.size());
        for (Map.Entry<PortId, List<Count>> port : ports.entrySet()) {
            out.writeLong(port.getKey().node().value());
            out.writeByte(port.getKey().number());
            out.writeInt(port.getValue().size());
            for (Count count : port.getValue()) {
                out.writeLong(count.time().toEpochMilli());
                out.writeDouble(count.count());
            }
        }
    }

    static RecentCounts readFrom(DataInput in) throws IOException {
        var recent = new RecentCounts();
        for (int ports = in.readInt(); ports > 0; ports--) {
            List<Count> counts = new ArrayList<>();
            recent.ports.put(new PortId(Guid.of(in.readLong()), in.readUnsignedByte()), counts);
            for (int left = in.readInt(); left > 0; left--) {
                counts.add(new Count(StateFile.readTime(in), in.readDouble()));
            }
        }
        return recent;
    }
}
