package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** The virtual lane of each service level. On a switch, the attribute modifier is 256 x entry port + exit port. */
public final class SlToVlTable extends Attribute<SlToVlTable> {
    public static final int ENTRIES = 16;

    private static final Layout<SlToVlTable> LAYOUT = new Layout<>();
    private static final List<IntField<SlToVlTable>> LANES = IntStream.range(0, ENTRIES)
            .mapToObj(level -> LAYOUT.number("SL" + level, 4))
            .toList();

    public static final AttributeType<SlToVlTable> TYPE =
            LAYOUT.build("SLtoVLMappingTable", MadClass.SMP, 0x0017, 8, SlToVlTable::new);

    private SlToVlTable(Contents<SlToVlTable> contents) {
        super(contents);
    }

    /** The field that holds a service level's lane. */
    public static IntField<SlToVlTable> lane(int serviceLevel) {
        return LANES.get(serviceLevel);
    }
}
