package org.madrigal.client.cc;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;

/** What a node's congestion control can do. */
public final class CongestionInfo extends Attribute<CongestionInfo> {
    private static final Layout<CongestionInfo> LAYOUT = new Layout<>();

    public static final IntField<CongestionInfo> CAPABILITIES = LAYOUT.hex("CongestionInfo", 16);
    /** In blocks of {@link CongestionControlTable#BLOCK_ENTRIES}. */
    public static final IntField<CongestionInfo> CONTROL_TABLE_CAP = LAYOUT.number("ControlTableCap", 8);

    public static final AttributeType<CongestionInfo> TYPE =
            LAYOUT.reserved(8).build("CongestionInfo", CongestionClient.CLASS, 0x11, 4, CongestionInfo::new);

    private CongestionInfo(Contents<CongestionInfo> contents) {
        super(contents);
    }
}
