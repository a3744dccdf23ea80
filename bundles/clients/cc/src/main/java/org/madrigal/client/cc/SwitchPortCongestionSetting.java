package org.madrigal.client.cc;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Nested;

/** The settings of a block of a switch's ports. The attribute modifier is the block. */
public final class SwitchPortCongestionSetting extends Attribute<SwitchPortCongestionSetting> {
    public static final int BLOCK_PORTS = 32;

    private static final Layout<SwitchPortCongestionSetting> LAYOUT = new Layout<>();

    public static final List<Nested<SwitchPortCongestionSetting, Element>> PORTS =
            LAYOUT.array("Port", BLOCK_PORTS, name -> LAYOUT.nested(name, Element.TYPE));

    public static final AttributeType<SwitchPortCongestionSetting> TYPE = LAYOUT.build(
            "SwitchPortCongestionSetting", CongestionClient.CLASS, 0x15, 128, SwitchPortCongestionSetting::new);

    private SwitchPortCongestionSetting(Contents<SwitchPortCongestionSetting> contents) {
        super(contents);
    }

    /** One port's. A Set changes it only if it is valid. */
    public static final class Element extends Attribute<Element> {
        private static final Layout<Element> LAYOUT = new Layout<>();

        public static final IntField<Element> VALID = LAYOUT.number("Valid", 1);
        /** 0 for marking, and 1 for credit starvation. */
        public static final IntField<Element> CONTROL_TYPE = LAYOUT.number("Control_Type", 1);

        public static final IntField<Element> THRESHOLD = LAYOUT.reserved(2).hex("Threshold", 4);
        public static final IntField<Element> PACKET_SIZE = LAYOUT.number("Packet_Size", 8);
        public static final IntField<Element> MARKING_RATE = LAYOUT.number("Cong_Parm_Marking_Rate", 16);

        public static final AttributeType<Element> TYPE =
                LAYOUT.build("SwitchPortCongestionSettingElement", CongestionClient.CLASS, 0x15, 4, Element::new);

        private Element(Contents<Element> contents) {
            super(contents);
        }
    }
}
