package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.PKeyTable;

/** A block of a port's partition table. */
public final class PKeyRecord extends Attribute<PKeyRecord> {

    private static final Layout<PKeyRecord> LAYOUT = new Layout<>();

    public static final Field<PKeyRecord, Lid> LID = LAYOUT.lid("LID");
    public static final IntField<PKeyRecord> BLOCK = LAYOUT.number("Block", 16);
    public static final IntField<PKeyRecord> PORT = LAYOUT.number("Port", 8);
    public static final Nested<PKeyRecord, PKeyTable> TABLE =
            LAYOUT.reserved(24).components(1).nested(PKeyTable.TYPE);

    public static final AttributeType<PKeyRecord> TYPE =
            LAYOUT.build("PKeyTableRecord", MadClass.SA, 0x0033, 72, PKeyRecord::new);

    private PKeyRecord(Contents<PKeyRecord> contents) {
        super(contents);
    }
}
