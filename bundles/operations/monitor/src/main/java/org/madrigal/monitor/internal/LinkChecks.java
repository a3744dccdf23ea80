package org.madrigal.monitor.internal;

import java.util.Collections;
import java.util.List;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;

/** Finds the links that are down, or worse than both their ends support. */
final class LinkChecks {
    private static final int EVERY_WIDTH = 0x1F;

    private LinkChecks() {}

    static void run(DiscoveredFabric discovered, Findings findings) {
        for (Port port : discovered.downPorts()) {
            boolean disabled = port.info().orElseThrow().physicalState() == PhysicalState.DISABLED;
            findings.add(
                    Kind.LINK_DOWN,
                    Findings.leadingEnd(port),
                    disabled ? "the port is disabled" : "it was " + port.width() + " " + port.speed());
        }
        for (Node node : discovered.topology().nodes()) {
            for (Port port : node.ports()) {
                Port peer = port.peer().orElse(null);
                if (peer != null && Findings.leadingEnd(port) == port && isKnownUp(port) && isKnownUp(peer)) {
                    checkWidth(port, peer, findings);
                    checkSpeed(port, peer, findings);
                }
            }
        }
    }

    private static boolean isKnownUp(Port port) {
        return port.info().filter(DiscoveredFabric::isUp).isPresent()
                && port.endPort().info().isPresent();
    }

    private static void checkWidth(Port port, Port peer, Findings findings) {
        LinkWidth best = LinkWidth.widestOf(widths(port) & widths(peer));
        if (port.width() != LinkWidth.UNKNOWN && port.width().compareTo(best) < 0) {
            findings.add(Kind.LOW_WIDTH, port, port.width() + ", where both ends support " + best);
        }
    }

    private static void checkSpeed(Port port, Port peer, Findings findings) {
        LinkSpeed best = Collections.min(List.of(fastest(port), fastest(peer)));
        if (port.speed() != LinkSpeed.UNKNOWN && port.speed().compareTo(best) < 0) {
            findings.add(Kind.LOW_SPEED, port, port.speed() + ", where both ends support " + best);
        }
    }

    private static int widths(Port port) {
        return abilities(port).get(PortInfo.LINK_WIDTH_SUPPORTED);
    }

    private static LinkSpeed fastest(Port port) {
        return LinkSpeed.fastestSupported(abilities(port), port.endPort().info().orElseThrow());
    }

    /** Every port of ibsim claims all widths and speeds, and has enabled those that its file gives it. */
    private static PortInfo abilities(Port port) {
        PortInfo info = port.info().orElseThrow();
        if (info.get(PortInfo.LINK_WIDTH_SUPPORTED) != EVERY_WIDTH) {
            return info;
        }
        return info.toBuilder()
                .set(PortInfo.LINK_WIDTH_SUPPORTED, info.get(PortInfo.LINK_WIDTH_ENABLED))
                .set(PortInfo.LINK_SPEED_SUPPORTED, info.get(PortInfo.LINK_SPEED_ENABLED))
                .set(
                        PortInfo.LINK_SPEED_EXT_SUPPORTED,
                        Math.min(
                                info.get(PortInfo.LINK_SPEED_EXT_ENABLED), info.get(PortInfo.LINK_SPEED_EXT_SUPPORTED)))
                .build();
    }
}
