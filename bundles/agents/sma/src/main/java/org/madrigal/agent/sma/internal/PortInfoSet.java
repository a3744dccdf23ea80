package org.madrigal.agent.sma.internal;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** A Set of PortInfo: all of it is carried out, or none. Fields that are read-only on this kind of port are ignored. */
final class PortInfoSet {
    private static final int NO_CHANGE = 0;
    private static final int EXTENDED_SPEEDS_OFF = 30;

    private static final List<Field<PortInfo, ?>> END_PORT_SETTINGS = List.of(
            PortInfo.M_KEY,
            PortInfo.GID_PREFIX,
            PortInfo.LID,
            PortInfo.SM_LID,
            PortInfo.M_KEY_LEASE_PERIOD,
            PortInfo.M_KEY_PROTECT_BITS,
            PortInfo.LMC,
            PortInfo.SM_SL,
            PortInfo.INIT_TYPE_REPLY,
            PortInfo.CLIENT_REREGISTER,
            PortInfo.SUBNET_TIMEOUT);
    private static final List<Field<PortInfo, ?>> SWITCH_PORT_SETTINGS = List.of(
            PortInfo.VL_STALL_COUNT,
            PortInfo.HOQ_LIFE,
            PortInfo.PARTITION_ENFORCEMENT_INBOUND,
            PortInfo.PARTITION_ENFORCEMENT_OUTBOUND);
    private static final List<Field<PortInfo, ?>> LINK_SETTINGS =
            List.of(PortInfo.VL_HIGH_LIMIT, PortInfo.LOCAL_PHYSICAL_ERRORS, PortInfo.OVERRUN_ERRORS);
    private static final List<IntField<PortInfo>> VIOLATIONS =
            List.of(PortInfo.M_KEY_VIOLATIONS, PortInfo.P_KEY_VIOLATIONS, PortInfo.Q_KEY_VIOLATIONS);

    private final NodeHardware node;
    private final int port;
    private final PortInfo current;
    private final PortInfo wanted;
    private final Attribute.Builder<PortInfo> settings;

    PortInfoSet(NodeHardware node, int port, PortInfo wanted) {
        this.node = node;
        this.port = port;
        this.wanted = wanted;
        current = node.portInfo(port);
        settings = current.toBuilder();
    }

    /** Returns false, and changes nothing, if a value or the state transition is not allowed. */
    boolean apply() {
        Optional<SwitchInfo> switchInfo = node.switchInfo();
        boolean isEndPort = port == 0 || switchInfo.isEmpty();
        // A base port 0 has no link, and no state to change.
        boolean hasLink = port != 0 || switchInfo.orElseThrow().hasEnhancedPort0();
        if ((isEndPort && !takeAddresses()) || (hasLink && !(takeLinkSettings() && isLegalTransition()))) {
            return false;
        }
        if (!isEndPort) {
            SWITCH_PORT_SETTINGS.forEach(this::take);
        }
        node.configure(port, settings.build());
        if (hasLink) {
            changeState();
        }
        return true;
    }

    private boolean takeAddresses() {
        END_PORT_SETTINGS.forEach(this::take);
        VIOLATIONS.stream().filter(count -> wanted.get(count) == 0).forEach(this::take);
        return wanted.get(PortInfo.LID).compareTo(Lid.LAST_UNICAST) <= 0
                && wanted.get(PortInfo.SM_LID).compareTo(Lid.LAST_UNICAST) <= 0;
    }

    private boolean takeLinkSettings() {
        LINK_SETTINGS.forEach(this::take);
        return takeUpTo(PortInfo.NEIGHBOR_MTU, current.get(PortInfo.MTU_CAP))
                && takeUpTo(PortInfo.OPERATIONAL_VLS, current.get(PortInfo.VL_CAP))
                && takeUpTo(PortInfo.LINK_DOWN_DEFAULT_STATE, PhysicalState.POLLING.code())
                && takeEnabled(PortInfo.LINK_WIDTH_ENABLED, PortInfo.LINK_WIDTH_SUPPORTED)
                && takeEnabled(PortInfo.LINK_SPEED_ENABLED, PortInfo.LINK_SPEED_SUPPORTED)
                && takeExtendedSpeeds()
                && takeEnabled(PortInfo.LINK_SPEED_EXT2_ENABLED, PortInfo.LINK_SPEED_EXT2_SUPPORTED);
    }

    private boolean takeExtendedSpeeds() {
        if (wanted.get(PortInfo.LINK_SPEED_EXT_ENABLED) == EXTENDED_SPEEDS_OFF) {
            settings.set(PortInfo.LINK_SPEED_EXT_ENABLED, 0);
            return true;
        }
        return takeEnabled(PortInfo.LINK_SPEED_EXT_ENABLED, PortInfo.LINK_SPEED_EXT_SUPPORTED);
    }

    private boolean takeUpTo(IntField<PortInfo> field, int most) {
        if (wanted.get(field) != NO_CHANGE) {
            take(field);
        }
        return wanted.get(field) <= most;
    }

    /** Enables the wanted bits that are supported. A port ignores a speed field for which it supports no speed. */
    private boolean takeEnabled(IntField<PortInfo> enabled, IntField<PortInfo> supported) {
        if (wanted.get(enabled) == NO_CHANGE || current.get(supported) == 0) {
            return true;
        }
        int usable = wanted.get(enabled) & current.get(supported);
        settings.set(enabled, usable);
        return usable != 0;
    }

    private <T> void take(Field<PortInfo, T> field) {
        settings.set(field, wanted.get(field));
    }

    /** Only link training takes a port from Down to Initialize. A Set takes it on to Armed, and then to Active. */
    private boolean isLegalTransition() {
        boolean logical = switch (wanted.state()) {
            case NO_CHANGE -> wanted.get(PortInfo.STATE) == NO_CHANGE;
            case DOWN -> true;
            case INITIALIZE, ARMED -> current.state() == PortState.INITIALIZE;
            case ACTIVE -> current.state() == PortState.ARMED;
        };
        int physical = wanted.get(PortInfo.PHYSICAL_STATE);
        return logical && physical <= (port == 0 ? NO_CHANGE : PhysicalState.DISABLED.code());
    }

    private void changeState() {
        if (wanted.physicalState() != PhysicalState.NO_CHANGE) {
            node.enable(port, wanted.physicalState() != PhysicalState.DISABLED);
        } else if (wanted.state() != PortState.NO_CHANGE && wanted.state() != PortState.INITIALIZE) {
            node.changeState(port, wanted.state());
        }
    }
}
