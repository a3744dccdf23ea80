package org.madrigal.client.cc;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Nested;

/** A block of an adapter's delays between packets. The attribute modifier is the block. */
public final class CongestionControlTable extends Attribute<CongestionControlTable> {
    public static final int BLOCK_ENTRIES = 64;

    private static final Layout<CongestionControlTable> LAYOUT = new Layout<>();

    /** The last index in use, in the whole table. */
    public static final IntField<CongestionControlTable> LIMIT = LAYOUT.number("CCTI_Limit", 16);

    public static final List<Nested<CongestionControlTable, Entry>> ENTRIES =
            LAYOUT.reserved(16).array("Entry", BLOCK_ENTRIES, name -> LAYOUT.nested(name, Entry.TYPE));

    public static final AttributeType<CongestionControlTable> TYPE =
            LAYOUT.build("CongestionControlTable", CongestionClient.CLASS, 0x17, 132, CongestionControlTable::new);

    private CongestionControlTable(Contents<CongestionControlTable> contents) {
        super(contents);
    }

    /** One delay. */
    public static final class Entry extends Attribute<Entry> {
        private static final Layout<Entry> LAYOUT = new Layout<>();

        public static final IntField<Entry> SHIFT = LAYOUT.number("CCT_Shift", 2);
        public static final IntField<Entry> MULTIPLIER = LAYOUT.number("CCT_Multiplier", 14);

        public static final AttributeType<Entry> TYPE =
                LAYOUT.build("CongestionControlTableEntry", CongestionClient.CLASS, 0x17, 2, Entry::new);

        private Entry(Contents<Entry> contents) {
            super(contents);
        }
    }
}
