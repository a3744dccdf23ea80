package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/**
 * A block of lanes and their weights. The attribute modifier has the port in its lower 16 bits and the block in the
 * upper: 1 and 2 are of low priority, 3 and 4 of high.
 */
public final class VlArbitrationTable extends Attribute<VlArbitrationTable> {
    public static final int ENTRIES = 32;

    private static final Layout<VlArbitrationTable> LAYOUT = new Layout<>();
    private static final List<Entry> TABLE = IntStream.range(0, ENTRIES)
            .mapToObj(
                    index -> new Entry(LAYOUT.reserved(4).number("VL" + index, 4), LAYOUT.number("Weight" + index, 8)))
            .toList();

    public static final AttributeType<VlArbitrationTable> TYPE =
            LAYOUT.build("VLArbitrationTable", MadClass.SMP, 0x0018, 64, VlArbitrationTable::new);

    private VlArbitrationTable(Contents<VlArbitrationTable> contents) {
        super(contents);
    }

    /** The field that holds an entry's lane, counted from 0. */
    public static IntField<VlArbitrationTable> lane(int index) {
        return TABLE.get(index).lane();
    }

    /** The field that holds an entry's weight, counted from 0. */
    public static IntField<VlArbitrationTable> weight(int index) {
        return TABLE.get(index).weight();
    }

    private record Entry(IntField<VlArbitrationTable> lane, IntField<VlArbitrationTable> weight) {}
}
