package org.madrigal.monitor.internal.plan;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyBuilder;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** A plan as a topology. A node that was found has the fabric's GUID and name, and any other the plan's GUID or a stand-in. */
final class ExpectedTopology {
    /** No vendor has this prefix. */
    private static final long STAND_IN = 0xFFFF_FF00_0000_0000L;

    private final Topology fabric;
    private final TopologyBuilder builder = Topology.builder();
    private final Map<PlannedNode, Node> nodes = new HashMap<>();
    private final Topology topology;

    ExpectedTopology(PlannedFabric plan, Topology fabric) {
        this.fabric = fabric;
        plan.nodes().forEach(node -> nodes.put(node, add(node)));
        for (PlannedPort cable : plan.cables()) {
            CableRate rate = cable.far().cable().rate();
            builder.link(port(cable), port(cable.far()), rate.width(), rate.speed());
        }
        topology = nodes.isEmpty() ? fabric : builder.build();
    }

    Topology topology() {
        return topology;
    }

    Node node(PlannedNode node) {
        return Objects.requireNonNull(nodes.get(node));
    }

    Port port(PlannedPort port) {
        return node(port.node()).port(port.number());
    }

    private Node add(PlannedNode planned) {
        NodeInfo info = planned.match().map(Node::info).orElseGet(() -> standIn(planned));
        int ports = Math.max(
                info.get(NodeInfo.NUM_PORTS),
                planned.ports().isEmpty() ? 1 : planned.ports().lastKey());
        Node node = builder.add(info.with(NodeInfo.NUM_PORTS, ports));
        builder.describe(node, planned.match().map(Node::description).orElseGet(() -> description(planned.name())));
        return node;
    }

    /** It follows from the name, so that a finding stays the same one from sweep to sweep. */
    private NodeInfo standIn(PlannedNode planned) {
        Guid guid = planned.guid()
                .orElseGet(() ->
                        Guid.of(STAND_IN | Integer.toUnsignedLong(planned.key().hashCode()) << Byte.SIZE));
        long step = 1;
        while (fabric.node(guid).isPresent() || builder.node(guid).isPresent()) {
            guid = Guid.of(STAND_IN | (guid.value() + step));
            step += nodes.size();
        }
        return NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, (planned.isSwitch() ? NodeType.SWITCH : NodeType.CA).code())
                .set(NodeInfo.NODE_GUID, guid)
                .set(NodeInfo.PORT_GUID, guid)
                .set(NodeInfo.LOCAL_PORT, 1)
                .build();
    }

    private static NodeDescription description(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        return NodeDescription.of(Payload.wrap(Arrays.copyOf(bytes, NodeDescription.MAX_BYTES)));
    }
}
