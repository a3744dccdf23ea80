package org.madrigal.monitor.internal.plan;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.madrigal.monitor.internal.fabric.TopologyCodec;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PortLabel;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** Stores a plan. Version 1 was a topology alone, and stood for the whole fabric. */
public final class PlanCodec {
    public static final int VERSION = 2;

    private PlanCodec() {}

    public static void write(Plan plan, DataOutput out) throws IOException {
        out.writeUTF(plan.coverage().name());
        Values.writeOptional(out, plan.dump(), (to, dump) -> TopologyCodec.write(dump, to));
        if (plan.dump().isEmpty()) {
            Values.writeList(out, plan.cables(), PlanCodec::writeCable);
            Values.writeList(out, new TreeMap<>(plan.hcaMap()).entrySet(), (to, entry) -> {
                to.writeUTF(entry.getKey());
                writeLabel(to, entry.getValue());
            });
        }
    }

    public static Plan read(DataInput in, int version) throws IOException {
        if (version == 1) {
            return Plan.of(TopologyCodec.read(in), Coverage.FABRIC);
        }
        Coverage coverage = Coverage.valueOf(in.readUTF());
        Optional<Topology> dump = Values.readOptional(in, TopologyCodec::read);
        if (dump.isPresent()) {
            return Plan.of(dump.get(), coverage);
        }
        Plan plan = Plan.of(Values.readList(in, PlanCodec::readCable), coverage);
        return plan.withHcaMap(Values.readList(in, from -> Map.entry(from.readUTF(), readLabel(from))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static void writeCable(DataOutput out, Cable cable) throws IOException {
        writeEnd(out, cable.a());
        writeEnd(out, cable.z());
        out.writeByte(cable.rate().width().lanes());
        out.writeUTF(cable.rate().speed().name());
        out.writeInt(cable.rate().gbps());
        out.writeUTF(cable.row());
    }

    private static Cable readCable(DataInput in) throws IOException {
        return new Cable(
                readEnd(in),
                readEnd(in),
                new CableRate(LinkWidth.ofLanes(in.readByte()), LinkSpeed.valueOf(in.readUTF()), in.readInt()),
                in.readUTF());
    }

    private static void writeEnd(DataOutput out, CableEnd end) throws IOException {
        out.writeUTF(end.name());
        out.writeUTF(end.role().name());
        writeLabel(out, end.port());
        Values.writeOptional(out, end.guid(), (to, guid) -> to.writeLong(guid.value()));
        out.writeUTF(end.rack());
        out.writeUTF(end.unit());
    }

    private static CableEnd readEnd(DataInput in) throws IOException {
        return new CableEnd(
                shared(in),
                CableEnd.Role.valueOf(in.readUTF()),
                readLabel(in),
                Values.readOptional(in, from -> Guid.of(from.readLong())),
                shared(in),
                shared(in));
    }

    private static void writeLabel(DataOutput out, PortLabel label) throws IOException {
        out.writeUTF(label.text());
        out.writeUTF(label.form().name());
        out.writeUTF(label.part());
        out.writeByte(label.number());
    }

    private static PortLabel readLabel(DataInput in) throws IOException {
        return new PortLabel(shared(in), PortLabel.Form.valueOf(in.readUTF()), shared(in), in.readUnsignedByte());
    }

    /** Each name is in many rows. */
    private static String shared(DataInput in) throws IOException {
        return in.readUTF().intern();
    }
}
