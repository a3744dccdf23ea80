package org.madrigal.shell.internal.ib;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Problem;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** The JSON form of a discovery. The names of the components are its keys. */
record TopologyJson(End origin, List<NodeEntry> nodes, List<Link> links, List<Problem> problems, int requests) {
    /** With {@code types}, only those nodes and the links that touch them. */
    static TopologyJson of(Discovered found, List<NodeType> types) {
        Predicate<Node> wanted = node -> types.isEmpty() || types.contains(node.type());
        Topology topology = found.topology();
        List<Link> links = new ArrayList<>();
        for (Node node : topology.nodes()) {
            for (Port port : node.ports()) {
                port.peer()
                        .filter(peer -> comesFirst(port, peer) && (wanted.test(node) || wanted.test(peer.node())))
                        .ifPresent(peer -> links.add(Link.of(port, peer)));
            }
        }
        List<NodeEntry> nodes =
                topology.nodes().stream().filter(wanted).map(NodeEntry::of).toList();
        return new TopologyJson(End.of(topology.origin()), nodes, links, found.problems(), found.requests());
    }

    private static boolean comesFirst(Port port, Port peer) {
        return port.node() == peer.node()
                ? port.number() <= peer.number()
                : port.node().index() < peer.node().index();
    }

    record NodeEntry(
            Guid guid,
            String type,
            String name,
            Guid systemGuid,
            int vendorId,
            int deviceId,
            int portCount,
            List<EndPort> endPorts) {
        static NodeEntry of(Node node) {
            NodeInfo info = node.info();
            return new NodeEntry(
                    node.guid(),
                    node.type().name().toLowerCase(Locale.ROOT),
                    node.name(),
                    info.get(NodeInfo.SYSTEM_GUID),
                    info.get(NodeInfo.VENDOR_ID),
                    info.get(NodeInfo.DEVICE_ID),
                    node.portCount(),
                    node.endPorts().stream()
                            .flatMap(port -> port.route().map(route -> EndPort.of(port, route)).stream())
                            .toList());
        }
    }

    record EndPort(int port, Guid guid, int lid, int lmc, DirectedRoute route) {
        static EndPort of(Port port, DirectedRoute route) {
            return new EndPort(port.number(), port.guid(), port.lid().value(), port.lmc(), route);
        }
    }

    record Link(End from, End to, String width, String speed) {
        static Link of(Port port, Port peer) {
            // The ends differ only where one did not answer, or cannot tell FDR10 from QDR.
            Port rated = port.speed().compareTo(peer.speed()) >= 0 ? port : peer;
            return new Link(
                    End.of(port),
                    End.of(peer),
                    rated.width().toString(),
                    rated.speed().toString());
        }
    }

    record End(Guid node, int port) {
        static End of(Port port) {
            return new End(port.node().guid(), port.number());
        }
    }
}
