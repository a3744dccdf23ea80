package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.SlToVlTable;

/** The virtual lanes between two ports of a node. */
public final class SlToVlRecord extends Attribute<SlToVlRecord> {

    private static final Layout<SlToVlRecord> LAYOUT = new Layout<>();

    public static final Field<SlToVlRecord, Lid> LID = LAYOUT.lid("LID");
    public static final IntField<SlToVlRecord> IN_PORT = LAYOUT.number("InPort", 8);
    public static final IntField<SlToVlRecord> OUT_PORT = LAYOUT.number("OutPort", 8);
    public static final Nested<SlToVlRecord, SlToVlTable> TABLE =
            LAYOUT.reserved(32).components(1).nested(SlToVlTable.TYPE);

    public static final AttributeType<SlToVlRecord> TYPE =
            LAYOUT.build("SL2VLTableRecord", MadClass.SA, 0x0013, 16, SlToVlRecord::new);

    private SlToVlRecord(Contents<SlToVlRecord> contents) {
        super(contents);
    }
}
