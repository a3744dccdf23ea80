package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** What a subnet manager says about itself. */
public final class SmInfo extends Attribute<SmInfo> {
    // The values of STATE.
    public static final int NOT_ACTIVE = 0;
    public static final int DISCOVERING = 1;
    public static final int STANDBY = 2;
    public static final int MASTER = 3;

    private static final Layout<SmInfo> LAYOUT = new Layout<>();

    public static final Field<SmInfo, Guid> GUID = LAYOUT.guid("SmInfoGuid");
    public static final LongField<SmInfo> SM_KEY = LAYOUT.key("SmInfoKey", 64);
    public static final LongField<SmInfo> ACTIVITY_COUNT = LAYOUT.longNumber("SmActivity", 32);
    public static final IntField<SmInfo> PRIORITY = LAYOUT.number("SmPriority", 4);
    public static final IntField<SmInfo> STATE = LAYOUT.number("SmState", 4);

    public static final AttributeType<SmInfo> TYPE = LAYOUT.build("SMInfo", MadClass.SMP, 0x0020, 21, SmInfo::new);

    private SmInfo(Contents<SmInfo> contents) {
        super(contents);
    }
}
