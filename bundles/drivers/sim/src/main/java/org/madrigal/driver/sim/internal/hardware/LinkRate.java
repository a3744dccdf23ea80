package org.madrigal.driver.sim.internal.hardware;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortInfo;

/** A link's width and speed. */
public record LinkRate(LinkWidth width, LinkSpeed speed) {
    public static LinkRate of(SimPort port) {
        return new LinkRate(LinkWidth.active(port.info()), port.speed());
    }

    /** The best rate that both ends have enabled and the cable carries, if there is one. */
    public static Optional<LinkRate> negotiated(SimPort one, SimPort other) {
        Cable cable = one.cable();
        int widths = one.info().get(PortInfo.LINK_WIDTH_ENABLED) & other.info().get(PortInfo.LINK_WIDTH_ENABLED);
        Optional<LinkWidth> widest = Arrays.stream(LinkWidth.values())
                .filter(width -> (widths & width.code()) != 0 && width.compareTo(cable.widest()) <= 0)
                .max(Comparator.naturalOrder());
        Optional<LinkSpeed> fastest = Arrays.stream(LinkSpeed.values())
                .filter(speed -> allows(one, speed) && allows(other, speed) && speed.compareTo(cable.fastest()) <= 0)
                .max(Comparator.naturalOrder());
        return cable.plugged()
                ? widest.flatMap(width -> fastest.map(speed -> new LinkRate(width, speed)))
                : Optional.empty();
    }

    /** The same PortInfo, with this as its active rate. */
    public Attribute.Builder<PortInfo> activeIn(PortInfo info) {
        return info.toBuilder()
                .set(PortInfo.LINK_WIDTH_ACTIVE, width.code())
                .set(PortInfo.LINK_SPEED_ACTIVE, speed.code())
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, speed.extendedCode())
                .set(PortInfo.LINK_SPEED_EXT2_ACTIVE, speed.extendedCode2());
    }

    private static boolean allows(SimPort port, LinkSpeed speed) {
        PortInfo info = port.info();
        return switch (speed) {
            case UNKNOWN -> false;
            case SDR, DDR, QDR -> (info.get(PortInfo.LINK_SPEED_ENABLED) & speed.code()) != 0;
            case FDR10 -> port.isFdr10Enabled();
            case FDR, EDR, HDR, NDR -> (info.get(PortInfo.LINK_SPEED_EXT_ENABLED) & speed.extendedCode()) != 0;
            case XDR -> (info.get(PortInfo.LINK_SPEED_EXT2_ENABLED) & speed.extendedCode2()) != 0;
        };
    }
}
