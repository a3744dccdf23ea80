package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.PortInfo;

/** A port's state and settings. The ports of a switch all have the LID of its port 0. */
public final class PortInfoRecord extends Attribute<PortInfoRecord> {
    /** An attribute modifier: a capability mask then matches each port that has at least its bits. */
    public static final long CAPABILITY_SUBSET = 1L << 31;

    private static final Layout<PortInfoRecord> LAYOUT = new Layout<>();

    public static final Field<PortInfoRecord, Lid> LID = LAYOUT.lid("EndPortLID");
    public static final IntField<PortInfoRecord> PORT = LAYOUT.number("PortNum", 8);
    public static final IntField<PortInfoRecord> OPTIONS = LAYOUT.hex("Options", 8);
    public static final Nested<PortInfoRecord, PortInfo> PORT_INFO = LAYOUT.nested(PortInfo.TYPE);

    public static final AttributeType<PortInfoRecord> TYPE =
            LAYOUT.build("PortInfoRecord", MadClass.SA, 0x0012, 68, PortInfoRecord::new);

    private PortInfoRecord(Contents<PortInfoRecord> contents) {
        super(contents);
    }
}
