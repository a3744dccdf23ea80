package org.madrigal.console.ib.internal.topology;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Problem;
import org.madrigal.console.ib.internal.stock.NodeJson;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** The JSON form of a discovery. The names of the components are its keys. */
record TopologyJson(End origin, List<NodeEntry> nodes, List<Link> links, List<Trouble> problems, int requests) {
    /** With {@code types}, only those nodes and the links that touch them. */
    static TopologyJson of(Discovered found, List<NodeType> types) {
        Predicate<Node> wanted = node -> types.isEmpty() || types.contains(node.type());
        Topology topology = found.topology();
        List<Link> links = Cable.allOf(topology).stream()
                .filter(cable -> wanted.test(cable.from().node())
                        || wanted.test(cable.to().node()))
                .map(Link::of)
                .toList();
        List<NodeEntry> nodes =
                topology.nodes().stream().filter(wanted).map(NodeEntry::of).toList();
        return new TopologyJson(
                End.of(topology.origin()),
                nodes,
                links,
                found.problems().stream().map(Trouble::of).toList(),
                found.requests());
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
                    NodeJson.typeOf(node.type()),
                    node.name(),
                    info.get(NodeInfo.SYSTEM_GUID),
                    info.get(NodeInfo.VENDOR_ID),
                    info.get(NodeInfo.DEVICE_ID),
                    node.portCount(),
                    node.endPorts().stream()
                            .filter(port -> port.number() == 0
                                    || port.isKnown()
                                    || port.route().isPresent())
                            .map(EndPort::of)
                            .toList());
        }
    }

    /** @param route null for a port from a file that keeps none */
    record EndPort(
            int port, Guid guid, int lid, int lmc, @Nullable DirectedRoute route) {
        static EndPort of(Port port) {
            return new EndPort(
                    port.number(),
                    port.guid(),
                    port.lid().value(),
                    port.lmc(),
                    port.route().orElse(null));
        }
    }

    record Link(End from, End to, String width, String speed) {
        static Link of(Cable cable) {
            return new Link(
                    End.of(cable.from()),
                    End.of(cable.to()),
                    cable.width().toString(),
                    cable.speed().toString());
        }
    }

    record Trouble(String kind, DirectedRoute route, String message) {
        static Trouble of(Problem problem) {
            return new Trouble(Text.word(problem.kind()).replace('_', '-'), problem.route(), problem.message());
        }
    }

    record End(Guid node, int port) {
        static End of(Port port) {
            return new End(port.node().guid(), port.number());
        }
    }
}
