package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.GuidInfo;

/** A block of a port's GUIDs. */
public final class GuidInfoRecord extends Attribute<GuidInfoRecord> {

    private static final Layout<GuidInfoRecord> LAYOUT = new Layout<>();

    public static final Field<GuidInfoRecord, Lid> LID = LAYOUT.lid("LID");
    public static final IntField<GuidInfoRecord> BLOCK = LAYOUT.number("Block", 8);
    public static final Nested<GuidInfoRecord, GuidInfo> TABLE =
            LAYOUT.reserved(8).reserved(32).nested(GuidInfo.TYPE);

    public static final AttributeType<GuidInfoRecord> TYPE =
            LAYOUT.build("GUIDInfoRecord", MadClass.SA, 0x0030, 72, GuidInfoRecord::new);

    private GuidInfoRecord(Contents<GuidInfoRecord> contents) {
        super(contents);
    }
}
