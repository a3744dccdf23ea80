package org.madrigal.monitor.internal.counters;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** How often something has lately happened on each port. A port where it has not takes no room. */
final class RecentCounts {
    /** Counts that are closer than this share of the window are joined, which bounds a port's entries. */
    private static final int STEPS = 16;

    private final Map<PortId, List<Count>> ports = new HashMap<>();

    /** Taken to be spread evenly from start to end, which are in milliseconds. */
    private record Count(long start, long end, double count) {
        double after(long time) {
            return time >= end ? 0 : time <= start ? count : count * (double) (end - time) / (double) (end - start);
        }
    }

    /** Adds what happened in the seconds before a reading. */
    void add(Port port, Instant read, double count, double seconds, Duration window) {

        List<Count> counts = ports.computeIfAbsent(PortId.of(port), id -> new ArrayList<>(1));
        long span = Math.max(0, Math.round(seconds * 1e3));
        long start = read.toEpochMilli() - span;
        Count last = counts.isEmpty() ? null : counts.get(counts.size() - 1);
        // Less than in the time before means that it went on as it had, and then stopped.
        long took = last != null && last.end() > start - span
                ? Math.min(span, Math.round(count / last.count() * (double) (last.end() - last.start())))
                : span;
        if (last != null && start + took - last.start() < window.toMillis() / STEPS) {
            counts.set(
                    counts.size() - 1,
                    new Count(last.start(), Math.max(last.end(), start + took), last.count() + count));
        } else {
            counts.add(new Count(start, start + took, count));
        }
    }

    /** Drops what is older than the window, and gives the sums of the rest. */
    Map<PortId, Long> within(Duration window, Instant now) {
        long start = now.minus(window).toEpochMilli();
        ports.values().forEach(counts -> counts.removeIf(count -> count.end() <= start));
        ports.values().removeIf(List::isEmpty);
        Map<PortId, Long> sums = new HashMap<>();
        ports.forEach((port, counts) -> sums.put(
                port,
                Math.round(counts.stream().mapToDouble(it -> it.after(start)).sum())));
        return sums;
    }

    /** When the port's sum will have fallen below the limit, if nothing is added. Empty if it is below already. */
    Optional<Instant> fallsBelow(Port port, Thresholds.Count limit) {
        List<Count> counts = ports.getOrDefault(PortId.of(port), List.of());
        double left = limit.count() - 1.0;
        for (int at = counts.size() - 1; at >= 0; at--) {
            Count count = counts.get(at);
            if (count.count() > left) {
                long time = count.end() - (long) ((double) (count.end() - count.start()) * left / count.count());
                return Optional.of(Instant.ofEpochMilli(time).plus(limit.window()));
            }
            left -= count.count();
        }
        return Optional.empty();
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(ports.size());
        for (Map.Entry<PortId, List<Count>> port : ports.entrySet()) {
            out.writeLong(port.getKey().node().value());
            out.writeByte(port.getKey().number());
            out.writeInt(port.getValue().size());
            for (Count count : port.getValue()) {
                out.writeLong(count.end());
                out.writeLong(Math.max(0, count.start()));
                out.writeDouble(count.count());
            }
        }
    }

    /** Version 1 has only the end of each count. */
    static RecentCounts readFrom(DataInput in, int version) throws IOException {
        var recent = new RecentCounts();
        for (int ports = in.readInt(); ports > 0; ports--) {
            List<Count> counts = new ArrayList<>();
            recent.ports.put(new PortId(Guid.of(in.readLong()), in.readUnsignedByte()), counts);
            for (int left = in.readInt(); left > 0; left--) {
                long end = Values.readTime(in).toEpochMilli();
                counts.add(new Count(version == 1 ? end : Values.readTime(in).toEpochMilli(), end, in.readDouble()));
            }
        }
        return recent;
    }
}
