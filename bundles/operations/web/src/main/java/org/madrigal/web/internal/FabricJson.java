package org.madrigal.web.internal;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** All that the map shows of one sweep. */
record FabricJson(Instant time, List<Vertex> nodes, List<Link> links, List<FindingJson> findings) {
    static FabricJson of(Snapshot sweep) {
        List<Node> nodes = sweep.topology().nodes();
        int[] tiers = Tiers.of(sweep.topology());
        List<Link> links = nodes.stream()
                .flatMap(node -> node.ports().stream())
                .flatMap(port ->
                        port.peer().filter(peer -> leads(port, peer)).map(peer -> Link.of(port, peer, sweep)).stream())
                .toList();
        return new FabricJson(
                sweep.time(),
                nodes.stream().map(node -> Vertex.of(node, tiers[node.index()])).toList(),
                links,
                FindingJson.allOf(sweep));
    }

    private static boolean leads(Port port, Port peer) {
        return port.node() == peer.node()
                ? port.number() <= peer.number()
                : port.node().index() < peer.node().index();
    }

    record Vertex(
            Guid guid,
            String name,
            String type,
            int tier,
            @Nullable Integer lid,
            List<Guid> portGuids) {
        static Vertex of(Node node, int tier) {
            List<Guid> portGuids = node.endPorts().stream()
                    .map(Port::guid)
                    .filter(guid -> guid.value() != 0 && !guid.equals(node.guid()))
                    .toList();
            return new Vertex(
                    node.guid(),
                    node.name().strip(),
                    NodeJson.type(node),
                    tier,
                    Values.lid(node.mainPort()),
                    portGuids);
        }
    }

    /** Its nodes are places in the list of nodes. */
    record Link(
            int a, int aPort, int b, int bPort, @Nullable Double load) {
        static Link of(Port a, Port b, Snapshot sweep) {
            Double load = Values.number(Stream.of(a, b)
                    .flatMap(end -> sweep.status(end).stream())
                    .flatMapToDouble(status -> status.load().stream())
                    .map(share -> Math.round(share * 1000) / 1000.0)
                    .max());
            return new Link(a.node().index(), a.number(), b.node().index(), b.number(), load);
        }
    }
}
