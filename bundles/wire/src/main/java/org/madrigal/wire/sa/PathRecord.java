package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** How to send from one port to another. MTU, rate and lifetime each have a {@link Selector}. */
public final class PathRecord extends Attribute<PathRecord> {

    private static final Layout<PathRecord> LAYOUT = new Layout<>();

    public static final LongField<PathRecord> SERVICE_ID = LAYOUT.components(2).longHex("ServiceID", 64);
    public static final Field<PathRecord, Gid> DGID = LAYOUT.gid("DGID");
    public static final Field<PathRecord, Gid> SGID = LAYOUT.gid("SGID");
    public static final Field<PathRecord, Lid> DLID = LAYOUT.lid("DLID");
    public static final Field<PathRecord, Lid> SLID = LAYOUT.lid("SLID");
    public static final IntField<PathRecord> RAW_TRAFFIC = LAYOUT.number("RawTraffic", 1);
    public static final IntField<PathRecord> FLOW_LABEL = LAYOUT.reserved(3).hex("FlowLabel", 20);
    public static final IntField<PathRecord> HOP_LIMIT = LAYOUT.number("HopLimit", 8);
    public static final IntField<PathRecord> TRAFFIC_CLASS = LAYOUT.hex("TClass", 8);
    public static final IntField<PathRecord> REVERSIBLE = LAYOUT.number("Reversible", 1);
    public static final IntField<PathRecord> PATH_COUNT = LAYOUT.number("NumbPath", 7);
    public static final IntField<PathRecord> P_KEY = LAYOUT.hex("PKey", 16);
    public static final IntField<PathRecord> QOS_CLASS = LAYOUT.hex("QoSClass", 12);
    public static final IntField<PathRecord> SL = LAYOUT.number("SL", 4);
    public static final IntField<PathRecord> MTU_SELECTOR = LAYOUT.number("MTUSelector", 2);
    public static final IntField<PathRecord> MTU = LAYOUT.number("MTU", 6);
    public static final IntField<PathRecord> RATE_SELECTOR = LAYOUT.number("RateSelector", 2);
    public static final IntField<PathRecord> RATE = LAYOUT.number("Rate", 6);
    public static final IntField<PathRecord> LIFETIME_SELECTOR = LAYOUT.number("PacketLifeTimeSelector", 2);
    public static final IntField<PathRecord> LIFETIME = LAYOUT.number("PacketLifeTime", 6);
    public static final IntField<PathRecord> PREFERENCE = LAYOUT.number("Preference", 8);

    public static final AttributeType<PathRecord> TYPE =
            LAYOUT.reserved(48).build("PathRecord", MadClass.SA, 0x0035, 64, PathRecord::new);

    private PathRecord(Contents<PathRecord> contents) {
        super(contents);
    }
}
