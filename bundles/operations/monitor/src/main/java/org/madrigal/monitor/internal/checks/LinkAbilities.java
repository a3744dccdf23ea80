package org.madrigal.monitor.internal.checks;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortInfo;

/** What both ends of a link that is up support. */
record LinkAbilities(Port port, Port peer) {
    private static final int EVERY_WIDTH = 0x1F;

    /** The links that a check of rates can judge. */
    static Stream<LinkAbilities> ofWorkingLinks(Inspection sweep) {
        if (sweep.isCopy()) {
            sweep.cannotTell("a dump does not say what a port supports");
        }
        sweep.judgesOnly(port -> !port.isLinked() || works(port));
        return Ports.cables(sweep.topology())
                .filter(LinkAbilities::works)
                .map(port -> new LinkAbilities(port, port.peer().orElseThrow()));
    }

    LinkWidth widest() {
        return LinkWidth.widestOf(widths(port) & widths(peer));
    }

    LinkSpeed fastest() {
        return Collections.min(List.of(fastest(port), fastest(peer)));
    }

    private static boolean works(Port port) {
        return isKnownUp(port) && isKnownUp(port.peer().orElseThrow());
    }

    private static boolean isKnownUp(Port port) {
        return port.info().filter(Ports::isUp).isPresent()
                && port.endPort().info().isPresent();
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
