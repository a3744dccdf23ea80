package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** A switch's exit ports for 64 consecutive LIDs. The attribute modifier is the block: the LID divided by 64. */
public final class LinearForwardingTable extends Attribute<LinearForwardingTable> {
    public static final int ENTRIES = 64;

    /** The entry of a LID with no route. */
    public static final int NO_PORT = 255;

    private static final Layout<LinearForwardingTable> LAYOUT = new Layout<>();
    private static final List<IntField<LinearForwardingTable>> PORTS = IntStream.range(0, ENTRIES)
            .mapToObj(index -> LAYOUT.number("Port" + index, 8))
            .toList();

    public static final AttributeType<LinearForwardingTable> TYPE =
            LAYOUT.build("LinearForwardingTable", MadClass.SMP, 0x0019, 64, LinearForwardingTable::new);

    private LinearForwardingTable(Contents<LinearForwardingTable> contents) {
        super(contents);
    }

    /** The field of an entry: the LID modulo 64. */
    public static IntField<LinearForwardingTable> port(int index) {
        return PORTS.get(index);
    }
}
