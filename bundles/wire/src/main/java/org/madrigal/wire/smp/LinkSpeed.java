package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;

/**
 * The speed of a link's lanes. Ordered from slow to fast.
 *
 * <p>PortInfo has three generations of speed fields, and its capability masks say which are valid. The methods that
 * take {@code capabilities} want the PortInfo that holds those masks: port 0's on a switch, else the port's own.
 */
public enum LinkSpeed {
    /** Any code that is not one of the others. */
    UNKNOWN(0, 0, 0, 0, 0),
    SDR(2.5, 2, 1, 0, 0),
    DDR(5, 4, 2, 0, 0),
    QDR(10, 8, 4, 0, 0),
    /** Reads as QDR in PortInfo: only {@link MlnxExtPortInfo} tells them apart. */
    FDR10(10.3125, 10, 4, 0, 0),
    FDR(14.0625, 13.64, 4, 1, 0),
    EDR(25.78125, 25, 4, 2, 0),
    HDR(53.125, 50, 4, 4, 0),
    NDR(106.25, 100, 4, 8, 0),
    XDR(212.5, 200, 4, 8, 1);

    private static final int CAPABILITY2_HDR = 1 << 5;
    private static final int CAPABILITY2_NDR = 1 << 10;

    private final double signalGbps;
    private final double dataGbps;
    private final int code;
    private final int extendedCode;
    private final int extendedCode2;

    LinkSpeed(double signalGbps, double dataGbps, int code, int extendedCode, int extendedCode2) {
        this.signalGbps = signalGbps;
        this.dataGbps = dataGbps;
        this.code = code;
        this.extendedCode = extendedCode;
        this.extendedCode2 = extendedCode2;
    }

    /** From the three generations of codes. The newest that is not 0 wins. */
    public static LinkSpeed of(int code, int extendedCode, int extendedCode2) {
        if (extendedCode2 != 0) {
            return extendedCode2 == 1 ? XDR : UNKNOWN;
        }
        return switch (extendedCode) {
            case 0 ->
                switch (code) {
                    case 1 -> SDR;
                    case 2 -> DDR;
                    case 4 -> QDR;
                    default -> UNKNOWN;
                };
            case 1 -> FDR;
            case 2 -> EDR;
            case 4 -> HDR;
            case 8 -> NDR;
            default -> UNKNOWN;
        };
    }

    /** Means nothing while the link is down. */
    public static LinkSpeed active(PortInfo port, PortInfo capabilities) {
        return of(
                port.get(PortInfo.LINK_SPEED_ACTIVE),
                capabilities.hasExtendedSpeeds() ? port.get(PortInfo.LINK_SPEED_EXT_ACTIVE) : 0,
                capabilities.hasExtendedSpeeds2() ? port.get(PortInfo.LINK_SPEED_EXT2_ACTIVE) : 0);
    }

    public static LinkSpeed fastestSupported(PortInfo port, PortInfo capabilities) {
        return of(
                Integer.highestOneBit(port.get(PortInfo.LINK_SPEED_SUPPORTED)),
                capabilities.hasExtendedSpeeds()
                        ? Integer.highestOneBit(port.get(PortInfo.LINK_SPEED_EXT_SUPPORTED))
                        : 0,
                capabilities.hasExtendedSpeeds2()
                        ? Integer.highestOneBit(port.get(PortInfo.LINK_SPEED_EXT2_SUPPORTED))
                        : 0);
    }

    /** FDR10 if this is QDR and the vendor's attribute says so, else this. */
    public LinkSpeed refinedBy(MlnxExtPortInfo vendor) {
        return this == QDR && vendor.isFdr10() ? FDR10 : this;
    }

    /** What one lane signals, in Gb/s. */
    public double signalGbps() {
        return signalGbps;
    }

    /** What one lane carries after encoding, in Gb/s. */
    public double dataGbps() {
        return dataGbps;
    }

    /** For {@link PortInfo#LINK_SPEED_ACTIVE}. Everything faster than QDR has QDR's. */
    public int code() {
        return code;
    }

    /** For {@link PortInfo#LINK_SPEED_EXT_ACTIVE}. XDR has NDR's. */
    public int extendedCode() {
        return extendedCode;
    }

    /** For {@link PortInfo#LINK_SPEED_EXT2_ACTIVE}. */
    public int extendedCode2() {
        return extendedCode2;
    }

    /** Makes this the active speed, and the fastest that is supported and enabled. Leaves the capability masks. */
    public void writeTo(Attribute.Builder<PortInfo> port) {
        port.set(PortInfo.LINK_SPEED_ACTIVE, code)
                .set(PortInfo.LINK_SPEED_SUPPORTED, upTo(code))
                .set(PortInfo.LINK_SPEED_ENABLED, upTo(code))
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, extendedCode)
                .set(PortInfo.LINK_SPEED_EXT_SUPPORTED, upTo(extendedCode))
                .set(PortInfo.LINK_SPEED_EXT_ENABLED, upTo(extendedCode))
                .set(PortInfo.LINK_SPEED_EXT2_ACTIVE, extendedCode2)
                .set(PortInfo.LINK_SPEED_EXT2_SUPPORTED, upTo(extendedCode2))
                .set(PortInfo.LINK_SPEED_EXT2_ENABLED, upTo(extendedCode2));
    }

    /** The bits of {@link PortInfo#CAPABILITY_MASK} that a port of this speed sets; a switch, in port 0. */
    public long capabilityMask() {
        return (extendedCode == 0 ? 0 : PortInfo.HAS_EXTENDED_SPEEDS)
                | (capabilityMask2() == 0 ? 0 : PortInfo.HAS_CAPABILITY_MASK2);
    }

    /** The same for {@link PortInfo#CAPABILITY_MASK2}. */
    public int capabilityMask2() {
        return switch (this) {
            case HDR -> CAPABILITY2_HDR;
            case NDR -> CAPABILITY2_HDR | CAPABILITY2_NDR;
            case XDR -> CAPABILITY2_HDR | CAPABILITY2_NDR | PortInfo.HAS_EXTENDED_SPEEDS2;
            default -> 0;
        };
    }

    /** Such as {@code HDR}. */
    @Override
    public String toString() {
        return this == UNKNOWN ? "???" : name();
    }

    private static int upTo(int bit) {
        return bit == 0 ? 0 : 2 * bit - 1;
    }
}
