package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.SwitchInfo;

/** What a switch can do, and its settings. */
public final class SwitchInfoRecord extends Attribute<SwitchInfoRecord> {

    private static final Layout<SwitchInfoRecord> LAYOUT = new Layout<>();

    public static final Field<SwitchInfoRecord, Lid> LID = LAYOUT.lid("LID");
    public static final Nested<SwitchInfoRecord, SwitchInfo> SWITCH_INFO =
            LAYOUT.reserved(16).nested(SwitchInfo.TYPE);

    public static final AttributeType<SwitchInfoRecord> TYPE =
            LAYOUT.build("SwitchInfoRecord", MadClass.SA, 0x0014, 24, SwitchInfoRecord::new);

    private SwitchInfoRecord(Contents<SwitchInfoRecord> contents) {
        super(contents);
    }
}
