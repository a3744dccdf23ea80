package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** What a switch can do, and the settings that its ports share. */
public final class SwitchInfo extends Attribute<SwitchInfo> {
    private static final Layout<SwitchInfo> LAYOUT = new Layout<>();

    public static final IntField<SwitchInfo> LINEAR_FDB_CAP = LAYOUT.number("LinearFdbCap", 16);
    public static final IntField<SwitchInfo> RANDOM_FDB_CAP = LAYOUT.number("RandomFdbCap", 16);
    public static final IntField<SwitchInfo> MULTICAST_FDB_CAP = LAYOUT.number("McastFdbCap", 16);
    public static final IntField<SwitchInfo> LINEAR_FDB_TOP = LAYOUT.number("LinearFdbTop", 16);
    public static final IntField<SwitchInfo> DEFAULT_PORT = LAYOUT.number("DefPort", 8);
    public static final IntField<SwitchInfo> DEFAULT_MULTICAST_PRIMARY_PORT = LAYOUT.number("DefMcastPrimPort", 8);
    public static final IntField<SwitchInfo> DEFAULT_MULTICAST_NOT_PRIMARY_PORT =
            LAYOUT.number("DefMcastNotPrimPort", 8);
    public static final IntField<SwitchInfo> LIFE_TIME = LAYOUT.number("LifeTime", 5);
    public static final IntField<SwitchInfo> PORT_STATE_CHANGE = LAYOUT.number("StateChange", 1);
    public static final IntField<SwitchInfo> OPTIMIZED_SL_TO_VL = LAYOUT.number("OptSLtoVLMapping", 2);
    public static final IntField<SwitchInfo> LIDS_PER_PORT = LAYOUT.number("LidsPerPort", 16);
    public static final IntField<SwitchInfo> PARTITION_ENFORCEMENT_CAP = LAYOUT.number("PartEnforceCap", 16);
    public static final IntField<SwitchInfo> INBOUND_ENFORCEMENT_CAP = LAYOUT.number("InboundPartEnf", 1);
    public static final IntField<SwitchInfo> OUTBOUND_ENFORCEMENT_CAP = LAYOUT.number("OutboundPartEnf", 1);
    public static final IntField<SwitchInfo> FILTER_RAW_INBOUND_CAP = LAYOUT.number("FilterRawInbound", 1);
    public static final IntField<SwitchInfo> FILTER_RAW_OUTBOUND_CAP = LAYOUT.number("FilterRawOutbound", 1);
    public static final IntField<SwitchInfo> ENHANCED_PORT0 = LAYOUT.number("EnhancedPort0", 1);
    public static final IntField<SwitchInfo> MULTICAST_FDB_TOP =
            LAYOUT.reserved(11).hex("MulticastFDBTop", 16);

    public static final AttributeType<SwitchInfo> TYPE =
            LAYOUT.build("SwitchInfo", MadClass.SMP, 0x0012, 20, SwitchInfo::new);

    private SwitchInfo(Contents<SwitchInfo> contents) {
        super(contents);
    }

    /** Whether port 0 is a full port, with a state and counters of its own. */
    public boolean hasEnhancedPort0() {
        return get(ENHANCED_PORT0) != 0;
    }

    /** Writing a 1 to StateChange clears it, and the subnet manager would miss the change. */
    @Override
    public SwitchInfo toSetTemplate() {
        return with(PORT_STATE_CHANGE, 0);
    }
}
