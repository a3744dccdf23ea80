package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** Asks for paths between sets of ports. On the wire the source GIDs follow it, and then the destination GIDs. */
public final class MultiPathRecord extends Attribute<MultiPathRecord> {

    private static final Layout<MultiPathRecord> LAYOUT = new Layout<>();

    public static final IntField<MultiPathRecord> RAW_TRAFFIC = LAYOUT.number("RawTraffic", 1);
    public static final IntField<MultiPathRecord> FLOW_LABEL =
            LAYOUT.reserved(3).hex("FlowLabel", 20);
    public static final IntField<MultiPathRecord> HOP_LIMIT = LAYOUT.number("HopLimit", 8);
    public static final IntField<MultiPathRecord> TRAFFIC_CLASS = LAYOUT.hex("TClass", 8);
    public static final IntField<MultiPathRecord> REVERSIBLE = LAYOUT.number("Reversible", 1);
    public static final IntField<MultiPathRecord> PATH_COUNT = LAYOUT.number("NumbPath", 7);
    public static final IntField<MultiPathRecord> P_KEY = LAYOUT.hex("PKey", 16);
    public static final IntField<MultiPathRecord> QOS_CLASS = LAYOUT.hex("QoSClass", 12);
    public static final IntField<MultiPathRecord> SL = LAYOUT.number("SL", 4);
    public static final IntField<MultiPathRecord> MTU_SELECTOR = LAYOUT.number("MTUSelector", 2);
    public static final IntField<MultiPathRecord> MTU = LAYOUT.number("MTU", 6);
    public static final IntField<MultiPathRecord> RATE_SELECTOR = LAYOUT.number("RateSelector", 2);
    public static final IntField<MultiPathRecord> RATE = LAYOUT.number("Rate", 6);
    public static final IntField<MultiPathRecord> LIFETIME_SELECTOR = LAYOUT.number("PacketLifeTimeSelector", 2);
    public static final IntField<MultiPathRecord> LIFETIME = LAYOUT.number("PacketLifeTime", 6);
    public static final IntField<MultiPathRecord> SERVICE_ID_HIGH = LAYOUT.hex("ServiceID8MSB", 8);
    /** 1 asks for paths that share as little as they can. */
    public static final IntField<MultiPathRecord> INDEPENDENCE = LAYOUT.number("IndependenceSelector", 2);

    public static final IntField<MultiPathRecord> SGID_COUNT =
            LAYOUT.reserved(6).number("SGIDCount", 8);
    public static final IntField<MultiPathRecord> DGID_COUNT = LAYOUT.number("DGIDCount", 8);
    public static final LongField<MultiPathRecord> SERVICE_ID_LOW = LAYOUT.longHex("ServiceID56LSB", 56);

    public static final AttributeType<MultiPathRecord> TYPE =
            LAYOUT.build("MultiPathRecord", MadClass.SA, 0x003A, 24, MultiPathRecord::new);

    private MultiPathRecord(Contents<MultiPathRecord> contents) {
        super(contents);
    }
}
