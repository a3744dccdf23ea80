package org.madrigal.wire.pm;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** The counters that every port has, 4 to 32 bits wide. They stop at their maximum, and a Set clears them. */
public final class PortCounters extends Attribute<PortCounters> {
    private static final Layout<PortCounters> LAYOUT = new Layout<>();

    public static final IntField<PortCounters> PORT_SELECT = LAYOUT.reserved(8).number("PortSelect", 8);
    public static final IntField<PortCounters> COUNTER_SELECT = LAYOUT.hex("CounterSelect", 16);
    public static final LongField<PortCounters> SYMBOL_ERRORS = LAYOUT.longNumber("SymbolErrorCounter", 16);
    public static final LongField<PortCounters> LINK_ERROR_RECOVERIES =
            LAYOUT.longNumber("LinkErrorRecoveryCounter", 8);
    public static final LongField<PortCounters> LINK_DOWNED = LAYOUT.longNumber("LinkDownedCounter", 8);
    public static final LongField<PortCounters> RCV_ERRORS = LAYOUT.longNumber("PortRcvErrors", 16);
    public static final LongField<PortCounters> RCV_REMOTE_PHYSICAL_ERRORS =
            LAYOUT.longNumber("PortRcvRemotePhysicalErrors", 16);
    public static final LongField<PortCounters> RCV_SWITCH_RELAY_ERRORS =
            LAYOUT.longNumber("PortRcvSwitchRelayErrors", 16);
    public static final LongField<PortCounters> XMIT_DISCARDS = LAYOUT.longNumber("PortXmitDiscards", 16);
    public static final LongField<PortCounters> XMIT_CONSTRAINT_ERRORS =
            LAYOUT.longNumber("PortXmitConstraintErrors", 8);
    public static final LongField<PortCounters> RCV_CONSTRAINT_ERRORS = LAYOUT.longNumber("PortRcvConstraintErrors", 8);
    public static final IntField<PortCounters> COUNTER_SELECT2 = LAYOUT.hex("CounterSelect2", 8);
    public static final LongField<PortCounters> LOCAL_LINK_INTEGRITY_ERRORS =
            LAYOUT.longNumber("LocalLinkIntegrityErrors", 4);
    public static final LongField<PortCounters> EXCESSIVE_BUFFER_OVERRUNS =
            LAYOUT.longNumber("ExcessiveBufferOverrunErrors", 4);
    public static final LongField<PortCounters> QP1_DROPPED = LAYOUT.longNumber("QP1Dropped", 16);
    public static final LongField<PortCounters> VL15_DROPPED = LAYOUT.longNumber("VL15Dropped", 16);
    public static final LongField<PortCounters> XMIT_DATA = LAYOUT.longNumber("PortXmitData", 32);
    public static final LongField<PortCounters> RCV_DATA = LAYOUT.longNumber("PortRcvData", 32);
    public static final LongField<PortCounters> XMIT_PACKETS = LAYOUT.longNumber("PortXmitPkts", 32);
    public static final LongField<PortCounters> RCV_PACKETS = LAYOUT.longNumber("PortRcvPkts", 32);
    public static final LongField<PortCounters> XMIT_WAIT = LAYOUT.longNumber("PortXmitWait", 32);

    public static final AttributeType<PortCounters> TYPE =
            LAYOUT.build("PortCounters", MadClass.PM, 0x0012, 44, PortCounters::new);

    private PortCounters(Contents<PortCounters> contents) {
        super(contents);
    }

    /** What a Get carries to read a port. */
    public static PortCounters ofPort(int port) {
        return TYPE.builder().set(PORT_SELECT, port).build();
    }

    /** What a Set carries to clear counters; the mask is made of {@link Counter#basicSelect} bits. */
    public static PortCounters clearing(int port, int selectMask) {
        return TYPE.builder()
                .set(PORT_SELECT, port)
                .set(COUNTER_SELECT, selectMask & 0xffff)
                .set(COUNTER_SELECT2, selectMask >>> 16 & 0xff)
                .build();
    }

    /** CounterSelect, with CounterSelect2 above it. */
    public int selectMask() {
        return get(COUNTER_SELECT) | get(COUNTER_SELECT2) << 16;
    }
}
