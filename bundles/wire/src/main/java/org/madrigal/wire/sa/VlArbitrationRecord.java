package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.VlArbitrationTable;

/** A block of a port's arbitration table: 1 and 2 are of low priority, 3 and 4 of high. */
public final class VlArbitrationRecord extends Attribute<VlArbitrationRecord> {

    private static final Layout<VlArbitrationRecord> LAYOUT = new Layout<>();

    public static final Field<VlArbitrationRecord, Lid> LID = LAYOUT.lid("LID");
    public static final IntField<VlArbitrationRecord> PORT = LAYOUT.number("Port", 8);
    public static final IntField<VlArbitrationRecord> BLOCK = LAYOUT.number("Block", 8);
    public static final Nested<VlArbitrationRecord, VlArbitrationTable> TABLE =
            LAYOUT.reserved(32).components(1).nested(VlArbitrationTable.TYPE);

    public static final AttributeType<VlArbitrationRecord> TYPE =
            LAYOUT.build("VLArbitrationTableRecord", MadClass.SA, 0x0036, 72, VlArbitrationRecord::new);

    private VlArbitrationRecord(Contents<VlArbitrationRecord> contents) {
        super(contents);
    }
}
