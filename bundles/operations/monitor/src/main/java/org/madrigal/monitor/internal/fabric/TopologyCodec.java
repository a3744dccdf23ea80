package org.madrigal.monitor.internal.fabric;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyBuilder;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** Stores a topology's nodes, addresses and cables. Unlike a dump it holds any name, and any fault of a real fabric. */
public final class TopologyCodec {
    private static final int NO_PEER = -1;

    private TopologyCodec() {}

    public static void write(Topology topology, DataOutput out) throws IOException {
        out.writeInt(topology.nodes().size());
        for (Node node : topology.nodes()) {
            out.write(node.info().toPayload().toByteArray());
            out.write(node.description().toPayload().toByteArray());
            if (node.isSwitch()) {
                out.write(node.switchInfo()
                        .orElse(SwitchInfo.TYPE.zero())
                        .toPayload()
                        .toByteArray());
            }
            for (Port end : node.endPorts()) {
                out.writeLong(end.guid().value());
                out.writeShort(end.lid().value());
                out.writeByte(end.lmc());
            }
        }
        for (Node node : topology.nodes()) {
            for (Port port : node.ports()) {
                Port peer = port.peer().orElse(null);
                out.writeInt(peer == null ? NO_PEER : peer.node().index());
                if (peer != null) {
                    out.writeByte(peer.number());
                    out.writeByte(port.width().lanes());
                    out.writeUTF(port.speed().name());
                }
            }
        }
        out.writeInt(topology.origin().node().index());
        out.writeByte(topology.origin().number());
    }

    public static Topology read(DataInput in) throws IOException {
        TopologyBuilder builder = Topology.builder();
        List<Node> nodes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Node node = builder.add(read(in, NodeInfo.TYPE));
            builder.describe(node, read(in, NodeDescription.TYPE));
            if (node.isSwitch()) {
                builder.switchInfo(node, read(in, SwitchInfo.TYPE));
            }
            for (Port end : node.endPorts()) {
                builder.guid(end, Guid.of(in.readLong())).lid(end, Lid.of(in.readUnsignedShort()), in.readByte());
            }
            nodes.add(node);
        }
        for (Node node : nodes) {
            for (Port port : node.ports()) {
                int peer = in.readInt();
                if (peer != NO_PEER) {
                    builder.link(port, nodes.get(peer).port(in.readUnsignedByte()))
                            .rate(port, LinkWidth.ofLanes(in.readByte()), LinkSpeed.valueOf(in.readUTF()));
                }
            }
        }
        return builder.origin(nodes.get(in.readInt()).port(in.readUnsignedByte()))
                .build();
    }

    private static <A extends Attribute<A>> A read(DataInput in, AttributeType<A> type) throws IOException {
        var bytes = new byte[type.size()];
        in.readFully(bytes);
        return type.decode(Payload.wrap(bytes));
    }
}
