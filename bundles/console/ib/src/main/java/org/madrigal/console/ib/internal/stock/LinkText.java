package org.madrigal.console.ib.internal.stock;

import java.util.Collections;
import java.util.List;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The parts of a port's line that iblinkinfo and ibqueryerrors share. */
public final class LinkText {
    /** For a port with no cable. */
    public static final String NO_PEER = "           [  ] \"\" ( )";

    private LinkText() {}

    /** Rate and states. Nothing else of a port that is down means anything. */
    public static String state(Port port) {
        PortInfo info = port.info().orElse(null);
        if (info == null) {
            return "(no answer)";
        }
        String states = Text.format("%6s/%8s)", PortInfo.STATE.text(info), PortInfo.PHYSICAL_STATE.text(info));
        return isDown(port)
                ? "(              " + states
                : Text.format("(%3s %18s %s", PortInfo.LINK_WIDTH_ACTIVE.text(info), speed(port.speed()), states);
    }

    public static boolean isDown(Port port) {
        return port.info().filter(info -> info.state() == PortState.DOWN).isPresent();
    }

    /** The far end, and what the link could be if it runs below what both ends support. */
    public static String peer(Port port, Port peer) {
        return Text.format(
                "%6d %4d[  ] \"%s\" (%s %s)",
                peer.lid().value(), peer.number(), peer.node().name(), wider(port, peer), faster(port, peer));
    }

    private static String speed(LinkSpeed speed) {
        return switch (speed) {
            case UNKNOWN -> "unknown speed";
            case FDR10 -> "10.0 Gbps (FDR10)";
            default -> speed.signalGbps() + " Gbps";
        };
    }

    private static String wider(Port port, Port peer) {
        LinkWidth widest = LinkWidth.widestOf(supportedWidths(port) & supportedWidths(peer));
        return widest == LinkWidth.UNKNOWN || widest == port.width() ? "" : "Could be " + widest.lanes() + "X";
    }

    private static int supportedWidths(Port port) {
        return port.info().map(info -> info.get(PortInfo.LINK_WIDTH_SUPPORTED)).orElse(0);
    }

    private static String faster(Port port, Port peer) {
        LinkSpeed fastest = Collections.min(List.of(fastest(port), fastest(peer)));
        if (port.speed() == LinkSpeed.UNKNOWN || fastest.compareTo(port.speed()) <= 0) {
            return "";
        }
        // Only a link that reads as QDR is asked about FDR10.
        return fastest == LinkSpeed.FDR10
                ? "Could be FDR10 (Found link at QDR but expected speed is FDR10)"
                : "Could be " + speed(fastest);
    }

    private static LinkSpeed fastest(Port port) {
        LinkSpeed standard = port.info()
                .flatMap(info -> port.endPort().info().map(masks -> LinkSpeed.fastestSupported(info, masks)))
                .orElse(LinkSpeed.UNKNOWN);
        boolean fdr10 = port.vendorInfo()
                .filter(vendor -> (vendor.get(MlnxExtPortInfo.LINK_SPEED_SUPPORTED) & 1) != 0)
                .isPresent();
        return fdr10 && standard == LinkSpeed.QDR ? LinkSpeed.FDR10 : standard;
    }
}
