package org.madrigal.wire.pm;

import org.madrigal.wire.ClassPortInfo;

/**
 * What a performance agent can do: the two masks of its ClassPortInfo. A counter that it does not keep reads as 0 or
 * as rubbish, so ask here before believing one.
 */
public record PmCapabilities(int mask, int mask2) {
    /** In the mask: PortSelect may be {@link Counter#ALL_PORTS}. */
    public static final int ALL_PORT_SELECT = 1 << 8;
    /** In the mask: PortCountersExtended has all eight traffic counters. */
    public static final int EXTENDED_WIDTH = 1 << 9;
    /** In the mask: PortCountersExtended has the traffic counters but for the unicast and multicast ones. */
    public static final int EXTENDED_WIDTH_NO_IETF = 1 << 10;
    /** In the mask: PortXmitWait is kept. */
    public static final int XMIT_WAIT = 1 << 12;
    /** In the mask: QP1Dropped is kept. */
    public static final int QP1_DROPPED = 1 << 15;
    /** In the second mask: PortCountersExtended has the error counters too. */
    public static final int EXTENDED_ERRORS = 1 << 1;

    public static PmCapabilities of(ClassPortInfo info) {
        return new PmCapabilities(info.get(ClassPortInfo.CAPABILITY_MASK), info.get(ClassPortInfo.CAPABILITY_MASK2));
    }

    public boolean allPortSelect() {
        return has(ALL_PORT_SELECT);
    }

    /** Whether PortCountersExtended can be read. */
    public boolean extended() {
        return has(EXTENDED_WIDTH | EXTENDED_WIDTH_NO_IETF);
    }

    /** Whether PortCountersExtended holds the error counters too. */
    public boolean extendedErrors() {
        return (mask2 & EXTENDED_ERRORS) != 0;
    }

    /** Whether the counter's field in PortCounters means anything. */
    public boolean keepsBasic(Counter counter) {
        return counter.basicSelect() != 0 && keeps(counter);
    }

    /** Whether the counter's field in PortCountersExtended means anything. */
    public boolean keepsExtended(Counter counter) {
        return extended() && keeps(counter) && (counter.isTraffic() || extendedErrors());
    }

    private boolean keeps(Counter counter) {
        return switch (counter) {
            case XMIT_WAIT -> has(XMIT_WAIT);
            case QP1_DROPPED -> has(QP1_DROPPED);
            case UNICAST_XMIT_PACKETS, UNICAST_RCV_PACKETS, MULTICAST_XMIT_PACKETS, MULTICAST_RCV_PACKETS ->
                has(EXTENDED_WIDTH);
            default -> true;
        };
    }

    private boolean has(int anyOf) {
        return (mask & anyOf) != 0;
    }
}
