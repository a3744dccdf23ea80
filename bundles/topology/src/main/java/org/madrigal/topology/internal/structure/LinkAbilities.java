package org.madrigal.topology.internal.structure;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** What both ends of a link that is up support. */
public record LinkAbilities(Port port, Port peer) {
    private static final int EVERY_WIDTH = 0x1F;

    /** Empty unless discovery found both ends up. */
    public static Optional<LinkAbilities> of(Port port) {
        return port.peer()
                .filter(peer -> isKnownUp(port) && isKnownUp(peer))
                .map(peer -> new LinkAbilities(port, peer));
    }

    public LinkWidth widest() {
        return LinkWidth.widestOf(widths(port) & widths(peer));
    }

    public LinkSpeed fastest() {
        return Collections.min(List.of(fastest(port), fastest(peer)));
    }

    public boolean isTooNarrow() {
        return port.width() != LinkWidth.UNKNOWN && port.width().lanes() < widest().lanes();
    }

    public boolean isTooSlow() {
        return port.speed() != LinkSpeed.UNKNOWN && port.speed().compareTo(fastest()) < 0;
    }

    private static boolean isKnownUp(Port port) {
        return port.info()
                        .filter(info -> info.physicalState() == PhysicalState.LINK_UP && info.state() != PortState.DOWN)
                        .isPresent()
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
