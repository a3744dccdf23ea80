package org.madrigal.wire.pm;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** The causes of PortXmitDiscards. An agent need not have it. */
public final class PortXmitDiscardDetails extends Attribute<PortXmitDiscardDetails> {
    private static final Layout<PortXmitDiscardDetails> LAYOUT = new Layout<>();

    public static final IntField<PortXmitDiscardDetails> PORT_SELECT =
            LAYOUT.reserved(8).number("PortSelect", 8);
    public static final IntField<PortXmitDiscardDetails> COUNTER_SELECT = LAYOUT.hex("CounterSelect", 16);
    public static final IntField<PortXmitDiscardDetails> INACTIVE = LAYOUT.number("PortInactiveDiscards", 16);
    public static final IntField<PortXmitDiscardDetails> NEIGHBOR_MTU = LAYOUT.number("PortNeighborMTUDiscards", 16);
    public static final IntField<PortXmitDiscardDetails> SWITCH_LIFETIME =
            LAYOUT.number("PortSwLifetimeLimitDiscards", 16);
    public static final IntField<PortXmitDiscardDetails> HEAD_OF_QUEUE_LIFETIME =
            LAYOUT.number("PortSwHOQLifetimeLimitDiscards", 16);

    public static final AttributeType<PortXmitDiscardDetails> TYPE =
            LAYOUT.build("PortXmitDiscardDetails", MadClass.PM, 0x0016, 12, PortXmitDiscardDetails::new);

    private PortXmitDiscardDetails(Contents<PortXmitDiscardDetails> contents) {
        super(contents);
    }
}
