package org.madrigal.web.internal;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.structure.Tiers;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** All that the map shows of one sweep. */
record FabricJson(Instant time, List<Vertex> nodes, List<Link> links, List<FindingJson> findings) {
    static FabricJson of(Snapshot sweep, Subnet subnet) {
        List<Node> nodes = sweep.topology().nodes();
        int[] tiers = Tiers.of(sweep.topology());
        List<Link> links = nodes.stream()
                .flatMap(node -> node.ports().stream())
                .flatMap(port ->
                        port.peer().filter(peer -> leads(port, peer)).map(peer -> Link.of(port, peer, sweep)).stream())
                .toList();
        return new FabricJson(
                sweep.time(),
                nodes.stream()
                        .map(node -> Vertex.of(node, tiers[node.index()], sweep))
                        .toList(),
                links,
                FindingJson.allOf(sweep, subnet));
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
            List<Guid> portGuids,
            List<LidRange> lids,
            String state) {
        static Vertex of(Node node, int tier, Snapshot sweep) {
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
                    portGuids,
                    node.endPorts().stream()
                            .filter(port -> port.lid().isUnicast())
                            .map(LidRange::of)
                            .toList(),
                    stateOf(node, sweep));
        }

        private static String stateOf(Node node, Snapshot sweep) {
            List<PortStatus> watched = node.ports().stream()
                    .flatMap(port -> sweep.status(port).stream())
                    .toList();
            if (watched.isEmpty()) {
                return Values.UNWATCHED;
            }
            return watched.stream().anyMatch(PortStatus::isCurrent) ? "seen" : "unseen";
        }
    }

    record LidRange(int first, int last) {
        static LidRange of(Port port) {
            int first = port.lid().value();
            return new LidRange(first, first + (1 << port.lmc()) - 1);
        }
    }

    /** Its nodes are places in the list of nodes. */
    record Link(
            int a,
            int aPort,
            int b,
            int bPort,
            @Nullable Double load,
            @Nullable Double aLoad,
            @Nullable Double bLoad,
            String state) {
        /** An end that sees the link down or inactive knows more than one that does not answer. */
        private static final List<PortStatus.State> MOST_TELLING_LAST = List.of(
                PortStatus.State.ACTIVE,
                PortStatus.State.UNSEEN,
                PortStatus.State.SILENT,
                PortStatus.State.INACTIVE,
                PortStatus.State.DOWN);

        static Link of(Port a, Port b, Snapshot sweep) {
            List<PortStatus> ends =
                    Stream.of(a, b).flatMap(end -> sweep.status(end).stream()).toList();
            String state = ends.stream()
                    .map(PortStatus::state)
                    .max(Comparator.comparingInt(MOST_TELLING_LAST::indexOf))
                    .map(Values::word)
                    .orElse(Values.UNWATCHED);
            return new Link(
                    a.node().index(),
                    a.number(),
                    b.node().index(),
                    b.number(),
                    highest(ends.stream().map(PortStatus::load)),
                    highest(ends.stream().map(end -> loadFrom(a, end))),
                    highest(ends.stream().map(end -> loadFrom(b, end))),
                    state);
        }

        /** The share of the link that a sender uses, as one of the two ends counted it. */
        private static OptionalDouble loadFrom(Port sender, PortStatus end) {
            OptionalDouble bytes = end.rate(end.port().equals(sender) ? Counter.XMIT_DATA : Counter.RCV_DATA);
            return bytes.isEmpty() || end.capacity() == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Math.min(1, bytes.getAsDouble() / end.capacity()));
        }

        private static @Nullable Double highest(Stream<OptionalDouble> shares) {
            return Values.number(shares.flatMapToDouble(OptionalDouble::stream)
                    .map(share -> Math.round(share * 1000) / 1000.0)
                    .max());
        }
    }
}
