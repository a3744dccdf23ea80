package org.madrigal.client.cc;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Nested;

/** How an adapter's port slows down when it is told of congestion. */
public final class CaCongestionSetting extends Attribute<CaCongestionSetting> {
    private static final Layout<CaCongestionSetting> LAYOUT = new Layout<>();

    /** Bit 0 is 1 to slow a whole service level, and 0 to slow each queue pair by itself. */
    public static final IntField<CaCongestionSetting> PORT_CONTROL = LAYOUT.hex("Port_Control", 16);
    /** A bit for each service level that a Set changes. */
    public static final IntField<CaCongestionSetting> CONTROL_MAP = LAYOUT.hex("Control_Map", 16);

    public static final List<Nested<CaCongestionSetting, Entry>> LEVELS =
            LAYOUT.array("SL", 16, name -> LAYOUT.nested(name, Entry.TYPE));

    public static final AttributeType<CaCongestionSetting> TYPE =
            LAYOUT.build("CACongestionSetting", CongestionClient.CLASS, 0x16, 132, CaCongestionSetting::new);

    private CaCongestionSetting(Contents<CaCongestionSetting> contents) {
        super(contents);
    }

    @Override
    public CaCongestionSetting toSetTemplate() {
        return with(CONTROL_MAP, CONTROL_MAP.max());
    }

    /** How one service level moves through the {@link CongestionControlTable}. */
    public static final class Entry extends Attribute<Entry> {
        private static final Layout<Entry> LAYOUT = new Layout<>();

        public static final IntField<Entry> TIMER = LAYOUT.number("CCTI_Timer", 16);
        public static final IntField<Entry> INCREASE = LAYOUT.number("CCTI_Increase", 8);
        public static final IntField<Entry> TRIGGER_THRESHOLD = LAYOUT.number("Trigger_Threshold", 8);
        public static final IntField<Entry> MINIMUM = LAYOUT.number("CCTI_Min", 8);

        public static final AttributeType<Entry> TYPE =
                LAYOUT.reserved(24).build("CACongestionEntry", CongestionClient.CLASS, 0x16, 8, Entry::new);

        private Entry(Contents<Entry> contents) {
            super(contents);
        }
    }
}
