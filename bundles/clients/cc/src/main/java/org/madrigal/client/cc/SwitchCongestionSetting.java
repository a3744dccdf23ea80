package org.madrigal.client.cc;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.Payload;

/** When a switch marks packets, and when it holds credits back. */
public final class SwitchCongestionSetting extends Attribute<SwitchCongestionSetting> {
    private static final Layout<SwitchCongestionSetting> LAYOUT = new Layout<>();

    /** Which fields a Set changes. Bits 0 to 4 are each mask, the threshold with the packet size, the two CS fields, and the rate. */
    public static final LongField<SwitchCongestionSetting> CONTROL_MAP = LAYOUT.longHex("Control_Map", 32);
    /** A bit for each port, with port 0 last. */
    public static final Field<SwitchCongestionSetting, Payload> VICTIM_MASK =
            LAYOUT.bytes("Victim_Mask", 32, Payload::toHex);

    public static final Field<SwitchCongestionSetting, Payload> CREDIT_MASK =
            LAYOUT.bytes("Credit_Mask", 32, Payload::toHex);
    public static final IntField<SwitchCongestionSetting> THRESHOLD = LAYOUT.hex("Threshold", 4);
    public static final IntField<SwitchCongestionSetting> PACKET_SIZE =
            LAYOUT.reserved(4).number("Packet_Size", 8);
    public static final IntField<SwitchCongestionSetting> CS_THRESHOLD = LAYOUT.hex("CS_Threshold", 4);
    /** In the form of a {@link CongestionControlTable.Entry}. */
    public static final IntField<SwitchCongestionSetting> CS_RETURN_DELAY =
            LAYOUT.reserved(12).hex("CS_ReturnDelay", 16);

    public static final IntField<SwitchCongestionSetting> MARKING_RATE = LAYOUT.number("Marking_Rate", 16);

    public static final AttributeType<SwitchCongestionSetting> TYPE =
            LAYOUT.build("SwitchCongestionSetting", CongestionClient.CLASS, 0x14, 76, SwitchCongestionSetting::new);

    private SwitchCongestionSetting(Contents<SwitchCongestionSetting> contents) {
        super(contents);
    }

    @Override
    public SwitchCongestionSetting toSetTemplate() {
        return with(CONTROL_MAP, 0x1F);
    }
}
