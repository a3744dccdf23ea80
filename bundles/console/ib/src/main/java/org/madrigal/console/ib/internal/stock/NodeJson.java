package org.madrigal.console.ib.internal.stock;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The JSON form of a node and some of its ports. What is unknown, or means nothing while a link is down, is null. */
public record NodeJson(Guid guid, String type, String name, int portCount, List<PortJson> ports) {
    public static NodeJson of(Node node, List<Port> ports) {
        return new NodeJson(
                node.guid(),
                typeOf(node.type()),
                node.name(),
                node.portCount(),
                ports.stream().map(PortJson::of).toList());
    }

    public static String typeOf(NodeType type) {
        return Text.word(type);
    }

    public record PortJson(
            int port,
            Guid guid,
            int lid,
            @Nullable String state,
            @Nullable String physicalState,
            @Nullable String width,
            @Nullable String speed,
            @Nullable Peer peer) {
        public static PortJson of(Port port) {
            boolean up = port.info().map(info -> info.state() != PortState.DOWN).orElse(port.isLinked());
            return new PortJson(
                    port.number(),
                    port.guid(),
                    port.lid().value(),
                    port.info().map(PortInfo.STATE::text).orElse(null),
                    port.info().map(PortInfo.PHYSICAL_STATE::text).orElse(null),
                    up ? port.width().toString() : null,
                    up ? port.speed().toString() : null,
                    port.peer().map(Peer::of).orElse(null));
        }
    }

    record Peer(Guid node, String name, int port, Guid guid, int lid) {
        static Peer of(Port port) {
            return new Peer(
                    port.node().guid(),
                    port.node().name(),
                    port.number(),
                    port.guid(),
                    port.lid().value());
        }
    }
}
