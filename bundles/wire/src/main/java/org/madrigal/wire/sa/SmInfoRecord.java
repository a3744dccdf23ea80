package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.SmInfo;

/** A subnet manager, master or not. */
public final class SmInfoRecord extends Attribute<SmInfoRecord> {

    private static final Layout<SmInfoRecord> LAYOUT = new Layout<>();

    public static final Field<SmInfoRecord, Lid> LID = LAYOUT.lid("LID");
    public static final Nested<SmInfoRecord, SmInfo> SM_INFO =
            LAYOUT.reserved(16).nested(SmInfo.TYPE);

    public static final AttributeType<SmInfoRecord> TYPE =
            LAYOUT.build("SMInfoRecord", MadClass.SA, 0x0018, 25, SmInfoRecord::new);

    private SmInfoRecord(Contents<SmInfoRecord> contents) {
        super(contents);
    }
}
