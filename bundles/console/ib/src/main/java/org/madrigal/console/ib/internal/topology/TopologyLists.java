package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** What {@code ibnetdiscover} prints instead of a topology file, or before one. */
final class TopologyLists {
    private TopologyLists() {}

    static void nodes(Topology topology, List<NodeType> types, Appendable out) throws IOException {
        for (NodeType type : types) {
            String kind = type == NodeType.SWITCH ? "Switch" : type == NodeType.CA ? "Ca" : "Router";
            for (Node node : topology.nodes(type)) {
                NodeInfo info = node.info();
                out.append(String.format(
                        Locale.ROOT,
                        "%s\t : %s ports %d devid 0x%x vendid 0x%x \"%s\"\n",
                        kind,
                        node.guid(),
                        node.portCount(),
                        info.get(NodeInfo.DEVICE_ID),
                        info.get(NodeInfo.VENDOR_ID),
                        node.name()));
            }
        }
    }

    /** Each node's ports from the last to the first, without those of an adapter that no route led to. */
    static void ports(Topology topology, Appendable out) throws IOException {
        for (Node node : topology.nodes()) {
            for (int number = node.portCount(); number > 0; number--) {
                Port port = node.port(number);
                if (port.isKnown()) {
                    String far = port.peer()
                            .map(peer -> " - " + address(peer) + " ( '" + node.name() + "' - '"
                                    + peer.node().name() + "' )")
                            .orElseGet(() -> " ".repeat(36) + "'" + node.name() + "'");
                    out.append(address(port) + " " + port.width() + " " + port.speed() + far + "\n");
                }
            }
        }
    }

    static void routes(Topology topology, Appendable out) throws IOException {
        for (Node node : topology.nodes()) {
            for (Port port : node.endPorts()) {
                if (port.route().isPresent()) {
                    int lid = port.lid().value();
                    out.append(String.format(
                            Locale.ROOT,
                            "DR path slid 0; dlid 0; %s -> new %s {%016x} portnum %d lid %d-%d \"%s\"\n",
                            port.route().get(),
                            NodeInfo.NODE_TYPE.text(node.info()),
                            node.guid().value(),
                            port.number(),
                            lid,
                            lid + (1 << port.lmc()) - 1,
                            node.name()));
                }
            }
        }
    }

    /** The records that differ, with {@code <} before the earlier lines and {@code >} before the later ones. */
    static void changes(List<Differences.NodeChange> changes, TopologyWriter writer, Appendable out)
            throws IOException {
        for (Differences.NodeChange change : changes) {
            out.append('\n');
            for (String line : lines(change, writer)) {
                out.append(line).append('\n');
            }
        }
    }

    private static List<String> lines(Differences.NodeChange change, TopologyWriter writer) {
        Node before = change.before();
        Node after = change.after();
        List<String> lines = new ArrayList<>(writer.heading(change.node()));
        if (before == null || after == null) {
            change.node().ports().forEach(port -> writer.line(port).ifPresent(lines::add));
            return lines.stream().map(line -> change.side() + line).toList();
        }
        if (change.renamedOrMoved()) {
            int last = lines.size() - 1;
            lines.set(last, Differences.BEFORE + lines.get(last));
            List<String> now = writer.heading(after);
            lines.add(Differences.AFTER + now.get(now.size() - 1));
        }
        lines.addAll(change.sizeLines());
        for (int port : change.ports()) {
            writer.line(before.port(port)).ifPresent(line -> lines.add(Differences.BEFORE + line));
            writer.line(after.port(port)).ifPresent(line -> lines.add(Differences.AFTER + line));
        }
        return lines;
    }

    private static String address(Port port) {
        NodeType type = port.node().type();
        String kind = type == NodeType.SWITCH ? "SW" : type == NodeType.CA ? "CA" : "RT";
        return String.format(Locale.ROOT, "%s %5d %2d %s", kind, port.lid().value(), port.number(), port.guid());
    }
}
