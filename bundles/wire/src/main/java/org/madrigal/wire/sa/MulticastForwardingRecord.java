package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.MulticastForwardingTable;

/** A block of a switch's multicast forwarding table. */
public final class MulticastForwardingRecord extends Attribute<MulticastForwardingRecord> {

    private static final Layout<MulticastForwardingRecord> LAYOUT = new Layout<>();

    public static final Field<MulticastForwardingRecord, Lid> LID = LAYOUT.lid("LID");
    /** The group of 16 ports. */
    public static final IntField<MulticastForwardingRecord> POSITION = LAYOUT.number("Position", 4);

    public static final IntField<MulticastForwardingRecord> BLOCK =
            LAYOUT.reserved(3).number("Block", 9);
    public static final Nested<MulticastForwardingRecord, MulticastForwardingTable> TABLE =
            LAYOUT.reserved(32).components(1).nested(MulticastForwardingTable.TYPE);

    public static final AttributeType<MulticastForwardingRecord> TYPE =
            LAYOUT.build("MFTRecord", MadClass.SA, 0x0017, 72, MulticastForwardingRecord::new);

    private MulticastForwardingRecord(Contents<MulticastForwardingRecord> contents) {
        super(contents);
    }
}
