package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.LinearForwardingTable;

/** A block of a switch's linear forwarding table. */
public final class LinearForwardingRecord extends Attribute<LinearForwardingRecord> {

    private static final Layout<LinearForwardingRecord> LAYOUT = new Layout<>();

    public static final Field<LinearForwardingRecord, Lid> LID = LAYOUT.lid("LID");
    public static final IntField<LinearForwardingRecord> BLOCK = LAYOUT.number("Block", 16);
    public static final Nested<LinearForwardingRecord, LinearForwardingTable> TABLE =
            LAYOUT.reserved(32).components(1).nested(LinearForwardingTable.TYPE);

    public static final AttributeType<LinearForwardingRecord> TYPE =
            LAYOUT.build("LFTRecord", MadClass.SA, 0x0015, 72, LinearForwardingRecord::new);

    private LinearForwardingRecord(Contents<LinearForwardingRecord> contents) {
        super(contents);
    }
}
