package org.madrigal.monitor.internal.fabric;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/**
 * What is remembered of one subnet.
 *
 * @param topology every cable and node that has been seen and not forgotten
 * @param master the last subnet manager that was the only master
 */
public record KnownSubnet(Topology topology, Instant firstSeen, Instant lastSeen, Optional<Master> master) {
    /** A master, since when it has been seen as that, and whom it took over from. */
    public record Master(End port, Instant since, Optional<End> predecessor) {}

    public static KnownSubnet first(Topology topology, Instant now) {
        return new KnownSubnet(topology, now, now, Optional.empty());
    }

    /** After a sweep that found this topology, and these masters in it. */
    public KnownSubnet then(Topology found, List<Port> masters, Instant now) {
        boolean changed = masters.size() == 1
                && master.filter(last -> PortId.of(last.port()).equals(PortId.of(masters.get(0))))
                        .isEmpty();
        return new KnownSubnet(
                found,
                firstSeen,
                now,
                changed ? Optional.of(new Master(End.of(masters.get(0)), now, master.map(Master::port))) : master);
    }

    public void writeTo(DataOutput out) throws IOException {
        TopologyCodec.write(topology, out);
        Values.writeTime(out, firstSeen);
        Values.writeTime(out, lastSeen);
        Values.writeOptional(out, master, KnownSubnet::writeMaster);
    }

    static KnownSubnet readFrom(DataInput in) throws IOException {
        return new KnownSubnet(
                TopologyCodec.read(in),
                Values.readTime(in),
                Values.readTime(in),
                Values.readOptional(in, KnownSubnet::readMaster));
    }

    private static void writeMaster(DataOutput out, Master master) throws IOException {
        Values.writeEnd(out, master.port());
        Values.writeTime(out, master.since());
        Values.writeOptional(out, master.predecessor(), Values::writeEnd);
    }

    private static Master readMaster(DataInput in) throws IOException {
        return new Master(Values.readEnd(in), Values.readTime(in), Values.readOptional(in, Values::readEnd));
    }
}
