package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/**
 * Masks of 16 exit ports for 32 consecutive multicast LIDs. The attribute modifier has the block in its lower 9 bits,
 * counted from LID 0xC000, and the group of 16 ports in its upper 4.
 */
public final class MulticastForwardingTable extends Attribute<MulticastForwardingTable> {
    public static final int ENTRIES = 32;

    private static final Layout<MulticastForwardingTable> LAYOUT = new Layout<>();
    private static final List<IntField<MulticastForwardingTable>> MASKS = IntStream.range(0, ENTRIES)
            .mapToObj(index -> LAYOUT.hex("PortMask" + index, 16))
            .toList();

    public static final AttributeType<MulticastForwardingTable> TYPE =
            LAYOUT.build("MulticastForwardingTable", MadClass.SMP, 0x001B, 64, MulticastForwardingTable::new);

    private MulticastForwardingTable(Contents<MulticastForwardingTable> contents) {
        super(contents);
    }

    /** The field of an entry: the LID modulo 32. */
    public static IntField<MulticastForwardingTable> portMask(int index) {
        return MASKS.get(index);
    }
}
