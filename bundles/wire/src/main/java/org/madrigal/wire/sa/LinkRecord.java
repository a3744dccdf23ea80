package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;

/** One direction of a link. */
public final class LinkRecord extends Attribute<LinkRecord> {

    private static final Layout<LinkRecord> LAYOUT = new Layout<>();

    public static final Field<LinkRecord, Lid> FROM_LID = LAYOUT.lid("FromLID");
    public static final IntField<LinkRecord> FROM_PORT = LAYOUT.number("FromPort", 8);
    public static final IntField<LinkRecord> TO_PORT = LAYOUT.number("ToPort", 8);
    public static final Field<LinkRecord, Lid> TO_LID = LAYOUT.lid("ToLID");

    public static final AttributeType<LinkRecord> TYPE =
            LAYOUT.build("LinkRecord", MadClass.SA, 0x0020, 6, LinkRecord::new);

    private LinkRecord(Contents<LinkRecord> contents) {
        super(contents);
    }
}
