package org.madrigal.topology.internal;

import java.util.Map;
import java.util.regex.Matcher;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;

/** The {@code do} lines of an ibsim net file that change a topology. Each acts on the nodes that stand above it. */
final class IbsimCommands {
    private static final int MAX_PORT = 255;

    private IbsimCommands() {}

    /** Takes a match of {@link Syntax#COMMAND}. */
    static void apply(Matcher command, Map<String, NodeRecord> nodes) {
        NodeRecord node = nodes.get(command.group("id"));
        if (node == null) {
            throw new IllegalArgumentException(command.group("id") + " is not described above");
        }
        String typed = command.group("port");
        int port = typed == null ? 0 : Numbers.parse("a port", typed, 0, MAX_PORT);
        if (command.group("verb").equalsIgnoreCase("unlink")) {
            node.ports().keySet().removeIf(number -> typed == null || number == port);
            nodes.values()
                    .forEach(other -> other.ports()
                            .values()
                            .removeIf(link -> link.peerId().equals(node.id())
                                    && (typed == null || link.peer().number() == port)));
        } else if (command.group("lid") == null) {
            throw new IllegalArgumentException("Baselid needs a LID");
        } else {
            setLid(node, port, Numbers.lid(command.group("lid")), Numbers.lmc(command.group("lmc")), nodes);
        }
    }

    private static void setLid(NodeRecord node, int port, Lid lid, int lmc, Map<String, NodeRecord> nodes) {
        boolean isSwitch = node.identity().type() == NodeType.SWITCH;
        if (isSwitch) {
            nodes.put(
                    node.id(),
                    new NodeRecord(
                            node.line(),
                            node.id(),
                            node.identity(),
                            node.portGuid(),
                            node.dumped(),
                            node.description(),
                            node.enhancedPort0(),
                            lid,
                            lmc,
                            node.ports()));
        } else {
            node.ports()
                    .computeIfPresent(
                            port,
                            (number, link) -> new PortRecord(
                                    link.line(),
                                    withLid(link.own(), lid),
                                    lmc,
                                    link.peerId(),
                                    link.peer(),
                                    link.rate()));
        }
        nodes.values()
                .forEach(other -> other.ports()
                        .replaceAll((number, link) -> link.peerId().equals(node.id())
                                        && (isSwitch || link.peer().number() == port)
                                ? new PortRecord(
                                        link.line(),
                                        link.own(),
                                        link.lmc(),
                                        link.peerId(),
                                        withLid(link.peer(), lid),
                                        link.rate())
                                : link));
    }

    private static PortRecord.End withLid(PortRecord.End end, Lid lid) {
        return new PortRecord.End(end.number(), end.guid(), lid);
    }
}
