package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;

/** A subscription that the SA holds. */
public final class InformInfoRecord extends Attribute<InformInfoRecord> {

    private static final Layout<InformInfoRecord> LAYOUT = new Layout<>();

    public static final Field<InformInfoRecord, Gid> SUBSCRIBER = LAYOUT.gid("SubscriberGID");
    public static final IntField<InformInfoRecord> NUMBER = LAYOUT.number("SubscriberEnum", 16);
    public static final Nested<InformInfoRecord, InformInfo> INFORM_INFO =
            LAYOUT.reserved(48).nested(InformInfo.TYPE);

    public static final AttributeType<InformInfoRecord> TYPE =
            LAYOUT.build("InformInfoRecord", MadClass.SA, 0x00F3, 60, InformInfoRecord::new);

    private InformInfoRecord(Contents<InformInfoRecord> contents) {
        super(contents);
    }
}
