package org.madrigal.wire.pm;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** The 64-bit counters, which are unsigned. {@link PmCapabilities} says which of them a port keeps. */
public final class PortCountersExtended extends Attribute<PortCountersExtended> {
    private static final Layout<PortCountersExtended> LAYOUT = new Layout<>();

    public static final IntField<PortCountersExtended> PORT_SELECT =
            LAYOUT.reserved(8).number("PortSelect", 8);
    public static final IntField<PortCountersExtended> COUNTER_SELECT = LAYOUT.hex("CounterSelect", 16);
    public static final LongField<PortCountersExtended> COUNTER_SELECT2 = LAYOUT.longHex("CounterSelect2", 32);
    public static final LongField<PortCountersExtended> XMIT_DATA = LAYOUT.longNumber("PortXmitData", 64);
    public static final LongField<PortCountersExtended> RCV_DATA = LAYOUT.longNumber("PortRcvData", 64);
    public static final LongField<PortCountersExtended> XMIT_PACKETS = LAYOUT.longNumber("PortXmitPkts", 64);
    public static final LongField<PortCountersExtended> RCV_PACKETS = LAYOUT.longNumber("PortRcvPkts", 64);
    public static final LongField<PortCountersExtended> UNICAST_XMIT_PACKETS =
            LAYOUT.longNumber("PortUnicastXmitPkts", 64);
    public static final LongField<PortCountersExtended> UNICAST_RCV_PACKETS =
            LAYOUT.longNumber("PortUnicastRcvPkts", 64);
    public static final LongField<PortCountersExtended> MULTICAST_XMIT_PACKETS =
            LAYOUT.longNumber("PortMulticastXmitPkts", 64);
    public static final LongField<PortCountersExtended> MULTICAST_RCV_PACKETS =
            LAYOUT.longNumber("PortMulticastRcvPkts", 64);
    public static final LongField<PortCountersExtended> SYMBOL_ERRORS = LAYOUT.longNumber("SymbolErrorCounter", 64);
    public static final LongField<PortCountersExtended> LINK_ERROR_RECOVERIES =
            LAYOUT.longNumber("LinkErrorRecoveryCounter", 64);
    public static final LongField<PortCountersExtended> LINK_DOWNED = LAYOUT.longNumber("LinkDownedCounter", 64);
    public static final LongField<PortCountersExtended> RCV_ERRORS = LAYOUT.longNumber("PortRcvErrors", 64);
    public static final LongField<PortCountersExtended> RCV_REMOTE_PHYSICAL_ERRORS =
            LAYOUT.longNumber("PortRcvRemotePhysicalErrors", 64);
    public static final LongField<PortCountersExtended> RCV_SWITCH_RELAY_ERRORS =
            LAYOUT.longNumber("PortRcvSwitchRelayErrors", 64);
    public static final LongField<PortCountersExtended> XMIT_DISCARDS = LAYOUT.longNumber("PortXmitDiscards", 64);
    public static final LongField<PortCountersExtended> XMIT_CONSTRAINT_ERRORS =
            LAYOUT.longNumber("PortXmitConstraintErrors", 64);
    public static final LongField<PortCountersExtended> RCV_CONSTRAINT_ERRORS =
            LAYOUT.longNumber("PortRcvConstraintErrors", 64);
    public static final LongField<PortCountersExtended> LOCAL_LINK_INTEGRITY_ERRORS =
            LAYOUT.longNumber("LocalLinkIntegrityErrors", 64);
    public static final LongField<PortCountersExtended> EXCESSIVE_BUFFER_OVERRUNS =
            LAYOUT.longNumber("ExcessiveBufferOverrunErrors", 64);
    public static final LongField<PortCountersExtended> VL15_DROPPED = LAYOUT.longNumber("VL15Dropped", 64);
    public static final LongField<PortCountersExtended> XMIT_WAIT = LAYOUT.longNumber("PortXmitWait", 64);
    public static final LongField<PortCountersExtended> QP1_DROPPED = LAYOUT.longNumber("QP1Dropped", 64);

    public static final AttributeType<PortCountersExtended> TYPE =
            LAYOUT.build("PortCountersExtended", MadClass.PM, 0x001d, 184, PortCountersExtended::new);

    private PortCountersExtended(Contents<PortCountersExtended> contents) {
        super(contents);
    }

    /** What a Get carries to read a port. */
    public static PortCountersExtended ofPort(int port) {
        return TYPE.builder().set(PORT_SELECT, port).build();
    }

    /** What a Set carries to clear counters; the mask is made of {@link Counter#extendedSelect} bits. */
    public static PortCountersExtended clearing(int port, int selectMask) {
        return TYPE.builder()
                .set(PORT_SELECT, port)
                .set(COUNTER_SELECT, selectMask & 0xffff)
                .set(COUNTER_SELECT2, selectMask >>> 16)
                .build();
    }

    /** CounterSelect, with CounterSelect2 above it. */
    public int selectMask() {
        return get(COUNTER_SELECT) | (int) get(COUNTER_SELECT2) << 16;
    }
}
