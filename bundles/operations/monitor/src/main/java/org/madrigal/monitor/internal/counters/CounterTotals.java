package org.madrigal.monitor.internal.counters;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The totals of every port, by node GUID and port number, so that a new LID or name changes nothing. */
public final class CounterTotals {
    private final Map<Guid, @Nullable PortTotals[]> nodes = new HashMap<>();

    private long sweep;

    /** Comes before the readings of each sweep. */
    public void nextSweep() {
        sweep++;
    }

    public @Nullable PortTotals get(Port port) {
        @Nullable PortTotals[] ports = nodes.get(port.node().guid());
        return ports == null || port.number() >= ports.length ? null : ports[port.number()];
    }

    public void put(Port port, PortTotals totals) {
        int length = port.node().portCount() + 1;
        @Nullable PortTotals[] ports = nodes.get(port.node().guid());
        if (ports == null || ports.length < length) {
            ports = ports == null ? new PortTotals[length] : Arrays.copyOf(ports, length);
            nodes.put(port.node().guid(), ports);
        }
        ports[port.number()] = totals;
    }

    public void add(Port port, Reading reading) {
        PortTotals before = get(port);
        put(port, before == null ? PortTotals.first(reading, sweep) : before.then(reading, sweep));
    }

    /** Drops those of the nodes outside the topology that were last read before {@code oldest}, or are to be forgotten. */
    public void prune(Topology topology, Instant oldest, Predicate<Guid> forget) {
        nodes.entrySet()
                .removeIf(node -> topology.node(node.getKey()).isEmpty()
                        && (forget.test(node.getKey())
                                || Stream.of(node.getValue())
                                        .allMatch(port -> port == null
                                                || port.last().time().isBefore(oldest))));
    }

    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(nodes.size());
        for (Map.Entry<Guid, @Nullable PortTotals[]> node : nodes.entrySet()) {
            out.writeLong(node.getKey().value());
            out.writeShort(node.getValue().length);
            for (PortTotals totals : node.getValue()) {
                out.writeBoolean(totals != null);
                if (totals != null) {
                    out.writeLong(totals.last().time().toEpochMilli());
                    out.writeInt(totals.last().kept());
                    out.writeInt(totals.last().saturated());
                    writeSparse(out, totals.last()::value);
                    writeSparse(out, totals::carried);
                }
            }
        }
    }

    static CounterTotals readFrom(DataInput in) throws IOException {
        var counterTotals = new CounterTotals();
        for (int left = in.readInt(); left > 0; left--) {
            Guid guid = Guid.of(in.readLong());
            var ports = new PortTotals[in.readUnsignedShort()];
            for (int number = 0; number < ports.length; number++) {
                if (in.readBoolean()) {
                    Instant time = Values.readTime(in);
                    int kept = in.readInt();
                    int saturated = in.readInt();
                    ports[number] =
                            PortTotals.restored(new Reading(time, readSparse(in), kept, saturated), readSparse(in));
                }
            }
            counterTotals.nodes.put(guid, ports);
        }
        return counterTotals;
    }

    /** Most counters are 0, so a mask says which follow. */
    private static void writeSparse(DataOutput out, ToLongFunction<Counter> values) throws IOException {
        int mask = 0;
        for (Counter counter : Reading.COUNTERS) {
            mask |= values.applyAsLong(counter) == 0 ? 0 : Reading.bit(counter);
        }
        out.writeInt(mask);
        for (; mask != 0; mask &= mask - 1) {
            out.writeLong(values.applyAsLong(Reading.COUNTERS.get(Integer.numberOfTrailingZeros(mask))));
        }
    }

    private static long[] readSparse(DataInput in) throws IOException {
        var values = new long[Reading.COUNTERS.size()];
        for (int mask = in.readInt(); mask != 0; mask &= mask - 1) {
            values[Integer.numberOfTrailingZeros(mask)] = in.readLong();
        }
        return values;
    }
}
