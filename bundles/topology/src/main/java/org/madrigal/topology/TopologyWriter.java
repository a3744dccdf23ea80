package org.madrigal.topology;

import java.io.IOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Writes a topology in the text of {@code ibnetdiscover}, which {@link TopologyReader} and ibsim read. Switches come
 * first, then channel adapters and routers. Instances are immutable.
 */
public final class TopologyWriter {
    private static final DateTimeFormatter CTIME = DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US);
    private static final HexFormat HEX = HexFormat.of();
    private static final int CHUNK = 1 << 15;

    private final boolean full;
    private final List<String> remarks;

    public TopologyWriter() {
        this(false, List.of());
    }

    private TopologyWriter(boolean full, List<String> remarks) {
        this.full = full;
        this.remarks = remarks;
    }

    /** Adds each port's speed, width and lane codes, as {@code -f} does. */
    public TopologyWriter withCodes() {
        return new TopologyWriter(true, remarks);
    }

    /** Adds a comment to the heading. */
    public TopologyWriter withRemark(String remark) {
        return new TopologyWriter(
                full, Stream.concat(remarks.stream(), remark.lines()).toList());
    }

    /** Writes the topology, with the time in its heading. The destination is neither flushed nor closed. */
    public void write(Topology topology, LocalDateTime generated, Appendable out) throws IOException {
        var text = new StringBuilder(2 * CHUNK);
        text.append("#\n# Topology file: generated on ")
                .append(CTIME.format(generated))
                .append("\n#\n");
        remarks.forEach(remark -> text.append("# ").append(remark).append('\n'));
        Port origin = topology.origin();
        text.append("# Initiated from node ")
                .append(HEX.toHexDigits(origin.node().guid().value()));
        text.append(" port ").append(HEX.toHexDigits(origin.guid().value())).append('\n');
        for (NodeType type : List.of(NodeType.SWITCH, NodeType.CA, NodeType.ROUTER)) {
            for (Node node : topology.nodes(type)) {
                node(text, node);
                if (text.length() >= CHUNK) {
                    out.append(text);
                    text.setLength(0);
                }
            }
        }
        out.append(text);
    }

    /** The lines that start a node's record: its IDs, and last the line that names it. */
    public List<String> heading(Node node) {
        var text = new StringBuilder();
        identity(text, node);
        return text.toString().lines().skip(1).toList();
    }

    /** A port's line, if it is linked. */
    public Optional<String> line(Port port) {
        return port.peer().map(peer -> {
            var text = new StringBuilder();
            link(text, port, peer);
            return text.substring(0, text.length() - 1);
        });
    }

    private void node(StringBuilder text, Node node) {
        identity(text, node);
        for (Port port : node.ports()) {
            if (port.peer != null) {
                link(text, port, port.peer);
            }
        }
    }

    private void identity(StringBuilder text, Node node) {
        NodeInfo info = node.info();
        text.append("\nvendid=0x").append(Integer.toHexString(info.get(NodeInfo.VENDOR_ID)));
        text.append("\ndevid=0x").append(Integer.toHexString(info.get(NodeInfo.DEVICE_ID)));
        Guid system = info.get(NodeInfo.SYSTEM_GUID);
        if (system.value() != 0) {
            text.append("\nsysimgguid=0x").append(hex(system));
        }
        if (node.isSwitch()) {
            switchHeading(text, node);
        } else {
            boolean router = node.type() == NodeType.ROUTER;
            text.append(router ? "\nrtguid=0x" : "\ncaguid=0x").append(hex(node.guid()));
            heading(text.append(router ? "\nRt" : "\nCa"), node);
        }
        text.append('\n');
    }

    private void switchHeading(StringBuilder text, Node node) {
        Port port = node.port(0);
        text.append("\nswitchguid=0x").append(hex(node.guid())).append('(').append(hex(port.guid()));
        heading(text.append(")\nSwitch"), node);
        text.append(node.switchInfo().filter(SwitchInfo::hasEnhancedPort0).isPresent() ? " enhanced" : " base");
        text.append(" port 0 lid ").append(port.lid().value()).append(" lmc ").append(port.lmc());
    }

    private static void heading(StringBuilder text, Node node) {
        text.append('\t').append(node.portCount()).append(" \"").append(node.id());
        // As in the stock tool, a name map does not reach the heading of an adapter.
        text.append("\"\t\t# \"")
                .append(node.isSwitch() ? node.name() : node.description().text())
                .append('"');
    }

    private void link(StringBuilder text, Port port, Port peer) {
        boolean onSwitch = port.node().isSwitch();
        text.append('[').append(port.number()).append(']');
        if (!onSwitch) {
            text.append('(').append(hex(port.guid())).append(") ");
        }
        text.append("\t\"")
                .append(peer.node().id())
                .append("\"[")
                .append(peer.number())
                .append(']');
        if (!peer.node().isSwitch()) {
            text.append(onSwitch ? "(" : " (").append(hex(peer.guid())).append(") ");
        }
        text.append("\t\t# ");
        if (!onSwitch) {
            text.append("lid ")
                    .append(port.lid().value())
                    .append(" lmc ")
                    .append(port.lmc())
                    .append(' ');
        }
        text.append('"')
                .append(peer.node().name())
                .append("\" lid ")
                .append(peer.lid().value());
        text.append(' ').append(port.width()).append(port.speed());
        if (full) {
            codes(text, port);
        }
        text.append('\n');
    }

    private static void codes(StringBuilder text, Port port) {
        PortInfo info = port.info;
        text.append(" s=").append(info == null ? port.speed().code() : info.get(PortInfo.LINK_SPEED_ACTIVE));
        text.append(" w=").append(info == null ? port.width().code() : info.get(PortInfo.LINK_WIDTH_ACTIVE));
        text.append(" v=").append(info == null ? 0 : info.get(PortInfo.VL_CAP));
    }

    private static String hex(Guid guid) {
        return Long.toHexString(guid.value());
    }
}
