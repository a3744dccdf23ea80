package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The tally of every port, by node GUID and port number, so that neither a new LID nor a new name matters. */
final class Ledger {
    private final Map<Guid, @Nullable Tally[]> nodes = new HashMap<>();

    @Nullable
    Tally get(Port port) {
        @Nullable Tally[] ports = nodes.get(port.node().guid());
        return ports == null || port.number() >= ports.length ? null : ports[port.number()];
    }

    void put(Port port, Tally tally) {
        int length = port.node().portCount() + 1;
        @Nullable Tally[] ports = nodes.get(port.node().guid());
        if (ports == null || ports.length != length) {
            ports = new Tally[length];
            nodes.put(port.node().guid(), ports);
        }
        ports[port.number()] = tally;
    }

    void add(Port port, Reading reading) {
        Tally before = get(port);
        put(port, before == null ? Tally.first(reading) : before.then(reading));
    }

    void retain(Topology topology) {
        nodes.keySet().removeIf(guid -> topology.node(guid).isEmpty());
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(nodes.size());
        for (Map.Entry<Guid, @Nullable Tally[]> node : nodes.entrySet()) {
            out.writeLong(node.getKey().value());
            out.writeShort(node.getValue().length);
            for (Tally tally : node.getValue()) {
                out.writeBoolean(tally != null);
                if (tally != null) {
                    out.writeLong(tally.last().time().toEpochMilli());
                    out.writeInt(tally.last().kept());
                    out.writeInt(tally.last().saturated());
                    writeSparse(out, tally.last()::value);
                    writeSparse(out, tally::carried);
                }
            }
        }
    }

    static Ledger readFrom(DataInput in) throws IOException {
        var ledger = new Ledger();
        for (int left = in.readInt(); left > 0; left--) {
            Guid guid = Guid.of(in.readLong());
            var ports = new Tally[in.readUnsignedShort()];
            for (int number = 0; number < ports.length; number++) {
                if (in.readBoolean()) {
                    Instant time = StateFile.readTime(in);
                    int kept = in.readInt();
                    int saturated = in.readInt();
                    ports[number] = Tally.restored(new Reading(time, readSparse(in), kept, saturated), readSparse(in));
                }
            }
            ledger.nodes.put(guid, ports);
        }
        return ledger;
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
