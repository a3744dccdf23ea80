package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** A block of partition keys. The attribute modifier is the block, with a switch's port in the upper 16 bits. */
public final class PKeyTable extends Attribute<PKeyTable> {
    public static final int ENTRIES = 32;

    private static final Layout<PKeyTable> LAYOUT = new Layout<>();
    private static final List<IntField<PKeyTable>> P_KEYS = IntStream.range(0, ENTRIES)
            .mapToObj(index -> LAYOUT.hex("PKey" + index, 16))
            .toList();

    public static final AttributeType<PKeyTable> TYPE =
            LAYOUT.build("PKeyTable", MadClass.SMP, 0x0016, 64, PKeyTable::new);

    private PKeyTable(Contents<PKeyTable> contents) {
        super(contents);
    }

    /** The field of an entry, counted from 0. */
    public static IntField<PKeyTable> pKey(int index) {
        return P_KEYS.get(index);
    }
}
