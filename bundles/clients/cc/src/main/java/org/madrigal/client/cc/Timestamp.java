package org.madrigal.client.cc;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;

/** The clock of a node's {@link CongestionLog}. */
public final class Timestamp extends Attribute<Timestamp> {
    private static final Layout<Timestamp> LAYOUT = new Layout<>();

    /** In ticks of 1.024 microseconds. */
    public static final LongField<Timestamp> TICKS = LAYOUT.longNumber("Timestamp", 32);

    public static final AttributeType<Timestamp> TYPE =
            LAYOUT.build("Timestamp", CongestionClient.CLASS, 0x18, 4, Timestamp::new);

    private Timestamp(Contents<Timestamp> contents) {
        super(contents);
    }
}
