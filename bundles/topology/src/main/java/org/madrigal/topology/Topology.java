package org.madrigal.topology;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.internal.TopologyLimits;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;

/**
 * The nodes of a fabric and the cables between them, as read from a file, generated or discovered. It is immutable
 * and may be shared between threads. Its nodes and ports are equal only to themselves: to compare two topologies,
 * look them up by GUID.
 */
public final class Topology {
    /** Above the 49,151 LIDs of a full subnet. */
    public static final int MAX_NODES = TopologyLimits.MAX_NODES;

    /** Linked or not. A full subnet in three tiers has about 270,000. */
    public static final int MAX_PORTS = TopologyLimits.MAX_PORTS;

    private final List<Node> nodes;
    private final Map<Guid, Node> byGuid;
    private final Map<Guid, Port> byPortGuid = new HashMap<>();
    private final @Nullable Port[] byLid = new Port[Lid.LAST_UNICAST.value() + 1];
    private final Port origin;
    private final int linkCount;

    Topology(List<Node> nodes, Map<Guid, Node> byGuid, Port origin, int linkCount) {
        this.nodes = List.copyOf(nodes);
        this.byGuid = byGuid;
        this.origin = origin;
        this.linkCount = linkCount;
        nodes.forEach(node -> node.endPorts().forEach(this::index));
    }

    public static TopologyBuilder builder() {
        return new TopologyBuilder();
    }

    /** In the order of the file, or if discovered, breadth first from the origin. Never empty. */
    public List<Node> nodes() {
        return nodes;
    }

    public List<Node> nodes(NodeType type) {
        return nodes.stream().filter(node -> node.type() == type).toList();
    }

    public Optional<Node> node(Guid nodeGuid) {
        return Optional.ofNullable(byGuid.get(nodeGuid));
    }

    /** The nodes that somebody may mean by a text: a name, which many can share, a {@link Node#id} or a GUID. */
    public List<Node> find(String text) {
        List<Node> named = nodes.stream()
                .filter(node -> node.name().strip().equals(text.strip()))
                .toList();
        if (!named.isEmpty() || !text.matches("([SHR]-|0[xX])\\p{XDigit}{1,16}|\\p{XDigit}{16}")) {
            return named;
        }
        Guid guid = Guid.parse(text.replaceFirst("^.-", ""));
        return node(guid).or(() -> port(guid).map(Port::node)).stream().toList();
    }

    /** The end port with this GUID: on a switch, port 0. */
    public Optional<Port> port(Guid portGuid) {
        return Optional.ofNullable(byPortGuid.get(portGuid));
    }

    /** The end port that owns a unicast LID, counting its LMC. If several claim it, the first. */
    public Optional<Port> port(Lid lid) {
        return lid.isUnicast() ? Optional.ofNullable(byLid[lid.value()]) : Optional.empty();
    }

    /** The end port that the fabric was seen from: a dump's "Initiated from", else the first node's. */
    public Port origin() {
        return origin;
    }

    /** Each cable counted once. */
    public int linkCount() {
        return linkCount;
    }

    @Override
    public String toString() {
        return nodes.size() + " nodes and " + linkCount + " links";
    }

    private void index(Port port) {
        if (port.guid().value() != 0) {
            byPortGuid.putIfAbsent(port.guid(), port);
        }
        if (port.lid().isUnicast()) {
            int end = Math.min(port.lid().value() + (1 << port.lmc()), byLid.length);
            for (int lid = port.lid().value(); lid < end; lid++) {
                if (byLid[lid] == null) {
                    byLid[lid] = port;
                }
            }
        }
    }
}
