package org.madrigal.topology;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.internal.NodeRecord;
import org.madrigal.topology.internal.Parser;
import org.madrigal.topology.internal.PortRecord;
import org.madrigal.topology.internal.Rate;
import org.madrigal.topology.internal.Source;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/** Checks the records of a file against each other, and builds the topology that they describe. */
final class Assembler {
    private final Source source;
    private final Map<String, NodeRecord> records;
    private final TopologyBuilder builder = Topology.builder();
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<Guid, Integer> portGuidLines = new HashMap<>();
    private final int[] lidLines = new int[Lid.LAST_UNICAST.value() + 1];

    Assembler(Source source, Map<String, NodeRecord> records) {
        this.source = source;
        this.records = records;
    }

    Topology assemble(Parser.@Nullable Origin origin) throws IOException {
        if (records.isEmpty()) {
            throw source.error(
                    "no Switch, Ca or Rt is described: give the output of ibnetdiscover, without -l, or an ibsim net file");
        }
        for (NodeRecord node : records.values()) {
            for (PortRecord port : List.copyOf(node.ports().values())) {
                pair(node, port);
            }
        }
        for (NodeRecord node : records.values()) {
            add(node);
        }
        for (NodeRecord node : records.values()) {
            for (PortRecord port : node.ports().values()) {
                link(node, port);
            }
        }
        if (origin != null) {
            startFrom(origin);
        }
        return builder.build();
    }

    /** Makes sure that the other end has a line, and that it points back. */
    private void pair(NodeRecord node, PortRecord port) throws IOException {
        NodeRecord peer = records.get(port.peerId());
        if (peer == null) {
            throw source.error(
                    port.line(),
                    "the link leads to " + port.peerId() + ", which is not described: is the file cut off?");
        }
        int number = port.peer().number();
        if (number > peer.identity().ports()) {
            throw source.error(
                    port.line(),
                    "the link leads to " + farEnd(port) + ", whose last port is "
                            + peer.identity().ports() + " by line " + peer.line());
        }
        PortRecord back = peer.ports().putIfAbsent(number, port.mirrored(node.id()));
        if (back == null) {
            source.warn(port.line(), "the link to " + farEnd(port) + " is listed at this end only");
        } else if (!back.peerId().equals(node.id())
                || back.peer().number() != port.own().number()) {
            throw source.error(
                    port.line(),
                    "the link leads to " + farEnd(port) + ", but line " + back.line() + " links that to "
                            + farEnd(back));
        }
    }

    private void add(NodeRecord record) throws IOException {
        boolean isSwitch = record.identity().type() == NodeType.SWITCH;
        int first = isSwitch ? 0 : record.ports().keySet().stream().findFirst().orElse(1);
        Node node;
        try {
            node = builder.add(record.identity().seenThrough(first, portGuid(record, first)));
        } catch (IllegalArgumentException e) {
            throw source.error(record.line(), String.valueOf(e.getMessage()));
        }
        nodes.put(record.id(), node);
        builder.describe(node, record.description());
        if (isSwitch) {
            builder.switchInfo(
                    node, SwitchInfo.TYPE.zero().with(SwitchInfo.ENHANCED_PORT0, record.enhancedPort0() ? 1 : 0));
            address(record.line(), node.port(0), portGuid(record, 0), record.lid(), record.lmc());
            return;
        }
        for (Port port : node.ports()) {
            PortRecord line = record.ports().get(port.number());
            Guid guid = portGuid(record, port.number());
            if (line == null) {
                address(record.line(), port, guid, Lid.UNASSIGNED, 0);
            } else {
                address(
                        line.line(),
                        port,
                        guid,
                        line.own().lid().value() == 0
                                ? otherEnd(line).peer().lid()
                                : line.own().lid(),
                        line.lmc());
            }
        }
    }

    /** From either end's line. Failing that ibsim's choice, unless the port is a real one that nobody saw. */
    private Guid portGuid(NodeRecord node, int number) {
        PortRecord port = node.ports().get(number);
        long stated;
        if (port == null) {
            stated = number == 0 ? node.portGuid() : 0;
        } else {
            stated = port.own().guid() != 0
                    ? port.own().guid()
                    : otherEnd(port).peer().guid();
        }
        boolean unseen = node.dumped() && port == null && number != 0;
        return Guid.of(stated != 0 || unseen ? stated : node.identity().node().value() + number);
    }

    private void address(int line, Port port, Guid guid, Lid lid, int lmc) throws IOException {
        boolean furtherPlane = port.node().endPorts().stream()
                .anyMatch(first -> first.number() < port.number()
                        && first.guid().equals(guid)
                        && first.lid().equals(lid));
        if (!furtherPlane) {
            claim(line, guid, lid, lmc);
        }
        builder.guid(port, guid).lid(port, lid, lmc);
    }

    private void claim(int line, Guid guid, Lid lid, int lmc) throws IOException {
        Integer earlier = guid.value() == 0 ? null : portGuidLines.putIfAbsent(guid, line);
        if (earlier != null) {
            throw source.error(line, "the port GUID " + guid + " already belongs to the port in line " + earlier);
        }
        int end = lid.isUnicast() ? Math.min(lid.value() + (1 << lmc), lidLines.length) : 0;
        for (int claimed = lid.value(); claimed < end; claimed++) {
            if (lidLines[claimed] != 0) {
                // A real fabric can have this fault, and its dump is then what one wants to look at.
                source.warn(line, "LID " + claimed + " already belongs to the port in line " + lidLines[claimed]);
                break;
            }
            lidLines[claimed] = line;
        }
    }

    private void link(NodeRecord node, PortRecord port) throws IOException {
        PortRecord back = otherEnd(port);
        Port far = requireNonNull(nodes.get(port.peerId())).port(port.peer().number());
        int addressLine = far.node().isSwitch()
                ? requireNonNull(records.get(port.peerId())).line()
                : back.line();
        PortRecord.End said = port.peer();
        if (said.guid() != 0 && said.guid() != far.guid().value()) {
            throw differs(port, "GUID " + Guid.of(said.guid()), far.guid(), addressLine);
        }
        if (said.lid().isUnicast() && far.lid().isUnicast() && !said.lid().equals(far.lid())) {
            throw differs(port, "LID " + said.lid(), far.lid(), addressLine);
        }
        Port near = requireNonNull(nodes.get(node.id())).port(port.own().number());
        if (!near.isLinked()) {
            Rate rate = rate(port, back);
            builder.link(near, far, rate.width(), rate.speed());
        }
    }

    /** A link can train anew between the readings of its two ends. In a net file, ends with nothing in common are a mistake. */
    private Rate rate(PortRecord port, PortRecord back) throws IOException {
        Rate rate = port.rate().agreedWith(back.rate()).orElse(null);
        if (rate == null) {
            String difference = difference(port, "rate " + port.rate(), back.rate(), back.line());
            if (!port.rate().observed()) {
                throw source.error(port.line(), difference);
            }
            rate = port.rate().orLower(back.rate());
            source.warn(port.line(), difference + "; it is taken as " + rate);
        } else if (!rate.isKnown()) {
            source.warn(port.line(), "the rate of the link to " + farEnd(port) + " is not known: " + rate);
        }
        return rate;
    }

    private void startFrom(Parser.Origin origin) {
        builder.node(origin.node())
                .flatMap(node -> node.endPorts().stream()
                        .filter(port -> port.guid().equals(origin.port()))
                        .findFirst()
                        .or(() -> Optional.of(node.mainPort())))
                .ifPresentOrElse(
                        builder::origin,
                        () -> source.warn(origin.line(), "the node that the dump was made from is not described"));
    }

    private PortRecord otherEnd(PortRecord port) {
        NodeRecord peer = requireNonNull(records.get(port.peerId()));
        return requireNonNull(peer.ports().get(port.peer().number()));
    }

    private IOException differs(PortRecord port, String here, Object there, int line) {
        return source.error(port.line(), difference(port, here, there, line));
    }

    private static String difference(PortRecord port, String here, Object there, int line) {
        return farEnd(port) + " has the " + here + " here, but " + there + " in line " + line;
    }

    private static String farEnd(PortRecord port) {
        return "port " + port.peer().number() + " of " + port.peerId();
    }
}
