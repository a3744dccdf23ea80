package org.madrigal.topology.internal;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeType;

/**
 * Collects the lines of {@code ibnetdiscover -p}. They have port GUIDs alone, so each port of an adapter becomes a node of its own, and a
 * switch has as many ports as the highest that is listed.
 */
final class PortsReport {
    private static final int MAX_PORT = 255;

    private final Map<String, Draft> nodes = new LinkedHashMap<>();
    private int ports;

    private record Draft(
            int line, NodeType type, long guid, Lid lid, String name, SortedMap<Integer, Optional<PortRecord>> ports) {}

    void add(int line, Matcher row) {
        Draft own = node(line, row, "");
        int number = Numbers.parse("a port", row.group("port"), 1, MAX_PORT);
        Optional<PortRecord> link = Optional.empty();
        if (row.group("typePeer") != null) {
            Draft peer = node(line, row, "Peer");
            int peerNumber = Numbers.parse("the peer's port", row.group("portPeer"), 1, MAX_PORT);
            peer.ports().putIfAbsent(peerNumber, Optional.empty());
            link = Optional.of(new PortRecord(
                    line,
                    new PortRecord.End(number, own.guid(), own.lid()),
                    0,
                    id(peer.type(), peer.guid()),
                    new PortRecord.End(peerNumber, peer.guid(), peer.lid()),
                    Rate.observed(row.group("lanes"), row.group("speed"))));
        }
        own.ports().put(number, link);
        TopologyLimits.require(nodes.size(), ++ports);
    }

    /** Adds its nodes to those of the file. */
    void addTo(Map<String, NodeRecord> records, Function<String, NodeDescription> describe) {
        nodes.forEach((id, node) -> {
            Map<Integer, PortRecord> linked = new TreeMap<>();
            node.ports().forEach((number, link) -> link.ifPresent(record -> linked.put(number, record)));
            Guid guid = Guid.of(node.guid());
            var identity = new Identity(node.type(), node.ports().lastKey(), 0, 0, guid, guid);
            records.putIfAbsent(
                    id,
                    new NodeRecord(
                            node.line(),
                            id,
                            identity,
                            node.guid(),
                            true,
                            describe.apply(node.name()),
                            false,
                            node.lid(),
                            0,
                            linked));
        });
    }

    private Draft node(int line, Matcher row, String end) {
        NodeType type = switch (row.group("type" + end).toUpperCase(Locale.ROOT)) {
            case "SW" -> NodeType.SWITCH;
            case "RT" -> NodeType.ROUTER;
            default -> NodeType.CA;
        };
        long guid = Numbers.guid(row.group("guid" + end));
        String name = Objects.requireNonNullElse(row.group("name" + end), row.group("nameAlone"));
        return nodes.computeIfAbsent(
                id(type, guid),
                id -> new Draft(line, type, guid, Numbers.lid(row.group("lid" + end)), name, new TreeMap<>()));
    }

    private static String id(NodeType type, long guid) {
        return (type == NodeType.SWITCH ? "S-" : type == NodeType.ROUTER ? "R-" : "H-")
                + HexFormat.of().toHexDigits(guid);
    }
}
