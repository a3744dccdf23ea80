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

/** A multicast group, and a port's membership of it. MTU, rate and lifetime each have a {@link Selector}. */
public final class McMemberRecord extends Attribute<McMemberRecord> {
    // The bits of JOIN_STATE.
    public static final int FULL_MEMBER = 1;
    public static final int NON_MEMBER = 2;
    public static final int SEND_ONLY_NON_MEMBER = 4;
    public static final int SEND_ONLY_FULL_MEMBER = 8;

    private static final Layout<McMemberRecord> LAYOUT = new Layout<>();

    public static final Field<McMemberRecord, Gid> MGID = LAYOUT.gid("MGID");
    public static final Field<McMemberRecord, Gid> PORT_GID = LAYOUT.gid("PortGID");
    public static final LongField<McMemberRecord> Q_KEY = LAYOUT.key("QKey", 32);
    public static final Field<McMemberRecord, Lid> MLID = LAYOUT.lid("MLID");
    public static final IntField<McMemberRecord> MTU_SELECTOR = LAYOUT.number("MTUSelector", 2);
    public static final IntField<McMemberRecord> MTU = LAYOUT.number("MTU", 6);
    public static final IntField<McMemberRecord> TRAFFIC_CLASS = LAYOUT.hex("TClass", 8);
    public static final IntField<McMemberRecord> P_KEY = LAYOUT.hex("PKey", 16);
    public static final IntField<McMemberRecord> RATE_SELECTOR = LAYOUT.number("RateSelector", 2);
    public static final IntField<McMemberRecord> RATE = LAYOUT.number("Rate", 6);
    public static final IntField<McMemberRecord> LIFETIME_SELECTOR = LAYOUT.number("PacketLifeTimeSelector", 2);
    public static final IntField<McMemberRecord> LIFETIME = LAYOUT.number("PacketLifeTime", 6);
    public static final IntField<McMemberRecord> SL = LAYOUT.number("SL", 4);
    public static final IntField<McMemberRecord> FLOW_LABEL = LAYOUT.hex("FlowLabel", 20);
    public static final IntField<McMemberRecord> HOP_LIMIT = LAYOUT.number("HopLimit", 8);
    public static final IntField<McMemberRecord> SCOPE = LAYOUT.number("Scope", 4);
    public static final IntField<McMemberRecord> JOIN_STATE = LAYOUT.hex("JoinState", 4);
    public static final IntField<McMemberRecord> PROXY_JOIN = LAYOUT.number("ProxyJoin", 1);

    public static final AttributeType<McMemberRecord> TYPE =
            LAYOUT.reserved(23).build("MCMemberRecord", MadClass.SA, 0x0038, 52, McMemberRecord::new);

    private McMemberRecord(Contents<McMemberRecord> contents) {
        super(contents);
    }
}
