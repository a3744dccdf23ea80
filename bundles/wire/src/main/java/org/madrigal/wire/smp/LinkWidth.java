package org.madrigal.wire.smp;

import java.util.List;
import org.madrigal.wire.Attribute;

/** How many lanes a link has. Ordered from narrow to wide. */
public enum LinkWidth {
    /** Any code that is not one of the others. */
    UNKNOWN(0, 0),
    X1(1, 1),
    X2(2, 16),
    X4(4, 2),
    X8(8, 4),
    X12(12, 8);

    private static final List<LinkWidth> WIDEST_FIRST = List.of(X12, X8, X4, X2, X1);
    private static final int CAPABILITY2_2X = 1 << 4;

    private final int lanes;
    private final int code;

    LinkWidth(int lanes, int code) {
        this.lanes = lanes;
        this.code = code;
    }

    /** From the one bit of {@link PortInfo#LINK_WIDTH_ACTIVE}. */
    public static LinkWidth of(int code) {
        return Integer.bitCount(code) == 1 ? widestOf(code) : UNKNOWN;
    }

    public static LinkWidth ofLanes(int lanes) {
        return WIDEST_FIRST.stream()
                .filter(width -> width.lanes == lanes)
                .findAny()
                .orElse(UNKNOWN);
    }

    /** The widest in a mask, such as what two ports' {@link PortInfo#LINK_WIDTH_SUPPORTED} have in common. */
    public static LinkWidth widestOf(int mask) {
        for (LinkWidth width : WIDEST_FIRST) {
            if ((mask & width.code) != 0) {
                return width;
            }
        }
        return UNKNOWN;
    }

    /** Means nothing while the link is down. */
    public static LinkWidth active(PortInfo port) {
        return of(port.get(PortInfo.LINK_WIDTH_ACTIVE));
    }

    public int lanes() {
        return lanes;
    }

    public int code() {
        return code;
    }

    /** Makes this the active width, and with 1x the only one supported and enabled. */
    public void writeTo(Attribute.Builder<PortInfo> port) {
        port.set(PortInfo.LINK_WIDTH_ACTIVE, code)
                .set(PortInfo.LINK_WIDTH_SUPPORTED, code | X1.code)
                .set(PortInfo.LINK_WIDTH_ENABLED, code | X1.code);
    }

    /** The bits of {@link PortInfo#CAPABILITY_MASK} that a port of this width sets; a switch, in port 0. */
    public long capabilityMask() {
        return this == X2 ? PortInfo.HAS_CAPABILITY_MASK2 : 0;
    }

    /** The same for {@link PortInfo#CAPABILITY_MASK2}. */
    public int capabilityMask2() {
        return this == X2 ? CAPABILITY2_2X : 0;
    }

    /** Such as {@code 4x}. */
    @Override
    public String toString() {
        return this == UNKNOWN ? "??" : lanes + "x";
    }
}
