package org.madrigal.wire.pm;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** The causes of PortRcvErrors. An agent need not have it. */
public final class PortRcvErrorDetails extends Attribute<PortRcvErrorDetails> {
    private static final Layout<PortRcvErrorDetails> LAYOUT = new Layout<>();

    public static final IntField<PortRcvErrorDetails> PORT_SELECT =
            LAYOUT.reserved(8).number("PortSelect", 8);
    public static final IntField<PortRcvErrorDetails> COUNTER_SELECT = LAYOUT.hex("CounterSelect", 16);
    public static final IntField<PortRcvErrorDetails> LOCAL_PHYSICAL = LAYOUT.number("PortLocalPhysicalErrors", 16);
    public static final IntField<PortRcvErrorDetails> MALFORMED_PACKET = LAYOUT.number("PortMalformedPktErrors", 16);
    public static final IntField<PortRcvErrorDetails> BUFFER_OVERRUN = LAYOUT.number("PortBufferOverrunErrors", 16);
    public static final IntField<PortRcvErrorDetails> DLID_MAPPING = LAYOUT.number("PortDLIDMappingErrors", 16);
    public static final IntField<PortRcvErrorDetails> VL_MAPPING = LAYOUT.number("PortVLMappingErrors", 16);
    public static final IntField<PortRcvErrorDetails> LOOPING = LAYOUT.number("PortLoopingErrors", 16);

    public static final AttributeType<PortRcvErrorDetails> TYPE =
            LAYOUT.build("PortRcvErrorDetails", MadClass.PM, 0x0015, 16, PortRcvErrorDetails::new);

    private PortRcvErrorDetails(Contents<PortRcvErrorDetails> contents) {
        super(contents);
    }
}
