package org.madrigal.wire.smp;

import java.util.ArrayList;
import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/**
 * The state and settings of one port, whose number is the attribute modifier. A switch keeps its LID and its
 * capability masks in port 0. {@link LinkWidth} and {@link LinkSpeed} read and write the link's rate.
 */
public final class PortInfo extends Attribute<PortInfo> {
    /** A bit of {@link #CAPABILITY_MASK}: a subnet manager runs on the port. */
    public static final long IS_SM = 1L << 1;

    /** A bit of {@link #CAPABILITY_MASK}: the fields for FDR to NDR are valid. */
    public static final long HAS_EXTENDED_SPEEDS = 1L << 14;

    /** A bit of {@link #CAPABILITY_MASK}: {@link #CAPABILITY_MASK2} is valid. */
    public static final long HAS_CAPABILITY_MASK2 = 1L << 15;

    /** A bit of {@link #CAPABILITY_MASK2}: the fields for XDR are valid. */
    public static final int HAS_EXTENDED_SPEEDS2 = 1 << 11;

    private static final Layout<PortInfo> LAYOUT = new Layout<>();

    public static final LongField<PortInfo> M_KEY = LAYOUT.key("Mkey", 64);
    public static final LongField<PortInfo> GID_PREFIX = LAYOUT.longHex("GidPrefix", 64);
    public static final Field<PortInfo, Lid> LID = LAYOUT.lid("Lid");
    public static final Field<PortInfo, Lid> SM_LID = LAYOUT.lid("SMLid");
    public static final LongField<PortInfo> CAPABILITY_MASK = LAYOUT.longCoded("CapMask", 32, CapabilityText::mask);
    public static final IntField<PortInfo> DIAG_CODE = LAYOUT.hex("DiagCode", 16);
    public static final IntField<PortInfo> M_KEY_LEASE_PERIOD = LAYOUT.number("MkeyLeasePeriod", 16);
    public static final IntField<PortInfo> LOCAL_PORT = LAYOUT.number("LocalPort", 8);
    public static final IntField<PortInfo> LINK_WIDTH_ENABLED = LAYOUT.coded("LinkWidthEnabled", 8, PortText::widths);
    public static final IntField<PortInfo> LINK_WIDTH_SUPPORTED =
            LAYOUT.coded("LinkWidthSupported", 8, PortText::supportedWidths);
    public static final IntField<PortInfo> LINK_WIDTH_ACTIVE = LAYOUT.coded("LinkWidthActive", 8, PortText::width);
    public static final IntField<PortInfo> LINK_SPEED_SUPPORTED =
            LAYOUT.coded("LinkSpeedSupported", 4, PortText::speeds);
    public static final IntField<PortInfo> STATE = LAYOUT.coded("LinkState", 4, PortText.STATE);
    public static final IntField<PortInfo> PHYSICAL_STATE = LAYOUT.coded("PhysLinkState", 4, PortText.PHYSICAL_STATE);
    public static final IntField<PortInfo> LINK_DOWN_DEFAULT_STATE =
            LAYOUT.coded("LinkDownDefState", 4, PortText.DOWN_STATE);
    public static final IntField<PortInfo> M_KEY_PROTECT_BITS = LAYOUT.number("ProtectBits", 2);
    public static final IntField<PortInfo> LMC = LAYOUT.reserved(3).number("LMC", 3);
    public static final IntField<PortInfo> LINK_SPEED_ACTIVE = LAYOUT.coded("LinkSpeedActive", 4, PortText::speed);
    public static final IntField<PortInfo> LINK_SPEED_ENABLED = LAYOUT.coded("LinkSpeedEnabled", 4, PortText::speeds);
    public static final IntField<PortInfo> NEIGHBOR_MTU = LAYOUT.coded("NeighborMTU", 4, PortText.MTU);
    public static final IntField<PortInfo> SM_SL = LAYOUT.number("SMSL", 4);
    public static final IntField<PortInfo> VL_CAP = LAYOUT.coded("VLCap", 4, PortText.LANES);
    public static final IntField<PortInfo> INIT_TYPE = LAYOUT.hex("InitType", 4);
    public static final IntField<PortInfo> VL_HIGH_LIMIT = LAYOUT.number("VLHighLimit", 8);
    public static final IntField<PortInfo> VL_ARBITRATION_HIGH_CAP = LAYOUT.number("VLArbHighCap", 8);
    public static final IntField<PortInfo> VL_ARBITRATION_LOW_CAP = LAYOUT.number("VLArbLowCap", 8);
    public static final IntField<PortInfo> INIT_TYPE_REPLY = LAYOUT.hex("InitReply", 4);
    public static final IntField<PortInfo> MTU_CAP = LAYOUT.coded("MtuCap", 4, PortText.MTU);
    public static final IntField<PortInfo> VL_STALL_COUNT = LAYOUT.number("VLStallCount", 3);
    public static final IntField<PortInfo> HOQ_LIFE = LAYOUT.number("HoqLife", 5);
    public static final IntField<PortInfo> OPERATIONAL_VLS = LAYOUT.coded("OperVLs", 4, PortText::operationalLanes);
    public static final IntField<PortInfo> PARTITION_ENFORCEMENT_INBOUND = LAYOUT.number("PartEnforceInb", 1);
    public static final IntField<PortInfo> PARTITION_ENFORCEMENT_OUTBOUND = LAYOUT.number("PartEnforceOutb", 1);
    public static final IntField<PortInfo> FILTER_RAW_INBOUND = LAYOUT.number("FilterRawInb", 1);
    public static final IntField<PortInfo> FILTER_RAW_OUTBOUND = LAYOUT.number("FilterRawOutb", 1);
    public static final IntField<PortInfo> M_KEY_VIOLATIONS = LAYOUT.number("MkeyViolations", 16);
    public static final IntField<PortInfo> P_KEY_VIOLATIONS = LAYOUT.number("PkeyViolations", 16);
    public static final IntField<PortInfo> Q_KEY_VIOLATIONS = LAYOUT.number("QkeyViolations", 16);
    public static final IntField<PortInfo> GUID_CAP = LAYOUT.number("GuidCap", 8);
    public static final IntField<PortInfo> CLIENT_REREGISTER = LAYOUT.number("ClientReregister", 1);
    public static final IntField<PortInfo> MULTICAST_P_KEY_TRAP_SUPPRESSION =
            LAYOUT.number("McastPkeyTrapSuppressionEnabled", 2);
    public static final IntField<PortInfo> SUBNET_TIMEOUT = LAYOUT.number("SubnetTimeout", 5);
    public static final IntField<PortInfo> RESPONSE_TIME = LAYOUT.reserved(3).number("RespTimeVal", 5);
    public static final IntField<PortInfo> LOCAL_PHYSICAL_ERRORS = LAYOUT.number("LocalPhysErr", 4);
    public static final IntField<PortInfo> OVERRUN_ERRORS = LAYOUT.number("OverrunErr", 4);
    public static final IntField<PortInfo> MAX_CREDIT_HINT = LAYOUT.number("MaxCreditHint", 16);
    // These three were one reserved byte, whose one bit in a component mask they share.
    public static final IntField<PortInfo> LINK_SPEED_EXT2_ACTIVE =
            LAYOUT.reserved(1).components(0).coded("LinkSpeedExtActive2", 2, PortText::extendedSpeed2);
    public static final IntField<PortInfo> LINK_SPEED_EXT2_SUPPORTED =
            LAYOUT.components(0).coded("LinkSpeedExtSupported2", 2, PortText::extendedSpeeds2);
    public static final IntField<PortInfo> LINK_SPEED_EXT2_ENABLED =
            LAYOUT.components(0).coded("LinkSpeedExtEnabled2", 3, PortText::extendedSpeeds2);
    public static final IntField<PortInfo> ROUND_TRIP_LATENCY = LAYOUT.number("RoundTrip", 24);
    public static final IntField<PortInfo> CAPABILITY_MASK2 =
            LAYOUT.coded("CapabilityMask2", 16, CapabilityText::mask2);
    public static final IntField<PortInfo> LINK_SPEED_EXT_ACTIVE =
            LAYOUT.coded("LinkSpeedExtActive", 4, PortText::extendedSpeed);
    public static final IntField<PortInfo> LINK_SPEED_EXT_SUPPORTED =
            LAYOUT.coded("LinkSpeedExtSupported", 4, PortText::extendedSpeeds);
    public static final IntField<PortInfo> LINK_SPEED_EXT_ENABLED =
            LAYOUT.reserved(3).coded("LinkSpeedExtEnabled", 5, PortText::enabledExtendedSpeeds);

    public static final AttributeType<PortInfo> TYPE =
            LAYOUT.build("PortInfo", MadClass.SMP, 0x0015, 64, PortInfo::new);

    private PortInfo(Contents<PortInfo> contents) {
        super(contents);
    }

    /** Means nothing on a switch's base port 0. */
    public PortState state() {
        return PortState.of(get(STATE));
    }

    public PhysicalState physicalState() {
        return PhysicalState.of(get(PHYSICAL_STATE));
    }

    /** The fields in the order of {@code smpquery}. Those for XDR come last, and only if one of them is set. */
    public List<Field<PortInfo, ?>> printedFields() {
        var xdr = List.of(LINK_SPEED_EXT2_ACTIVE, LINK_SPEED_EXT2_SUPPORTED, LINK_SPEED_EXT2_ENABLED);
        List<Field<PortInfo, ?>> fields = new ArrayList<>(TYPE.fields());
        fields.removeAll(xdr);
        if (xdr.stream().anyMatch(field -> get(field) != 0)) {
            fields.addAll(xdr);
        }
        return List.copyOf(fields);
    }

    boolean hasExtendedSpeeds() {
        return (get(CAPABILITY_MASK) & HAS_EXTENDED_SPEEDS) != 0;
    }

    /** Whether the capability masks say that the fields for XDR count. On a switch, ask port 0. */
    public boolean hasExtendedSpeeds2() {
        return hasExtendedSpeeds()
                && (get(CAPABILITY_MASK) & HAS_CAPABILITY_MASK2) != 0
                && (get(CAPABILITY_MASK2) & HAS_EXTENDED_SPEEDS2) != 0;
    }

    /** A state in a Set orders a change of state, and 0 leaves it. */
    @Override
    public PortInfo toSetTemplate() {
        return toBuilder()
                .set(STATE, 0)
                .set(PHYSICAL_STATE, 0)
                .set(CLIENT_REREGISTER, 0)
                .build();
    }
}
