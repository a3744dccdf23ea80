package org.madrigal.driver.sim.internal.hardware;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** What the registers hold before any subnet manager has run. Equal ports share one value. */
final class PowerOnDefaults {
    static final int GUID_CAP = 32;
    static final int LINEAR_CAP = Lid.LAST_UNICAST.value() + 1;

    private static final long TRAPS = 1L << 3;
    private static final long SL_MAPPING = 1L << 6;
    private static final long SYSTEM_IMAGE_GUID = 1L << 11;
    private static final long CAPABILITY_NOTICES = 1L << 22;
    private static final long CLIENT_REREGISTRATION = 1L << 25;
    private static final long MULTICAST_TOP = 1L << 30;
    private static final int MTU_4096 = 5;
    private static final int LANES_0_TO_7 = 4;

    private static final SwitchInfo SWITCH = SwitchInfo.TYPE
            .builder()
            .set(SwitchInfo.LINEAR_FDB_CAP, LINEAR_CAP)
            .set(SwitchInfo.MULTICAST_FDB_CAP, 16_383)
            .set(SwitchInfo.PORT_STATE_CHANGE, 1)
            .set(SwitchInfo.PARTITION_ENFORCEMENT_CAP, 32)
            .set(SwitchInfo.INBOUND_ENFORCEMENT_CAP, 1)
            .set(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP, 1)
            .build();

    private final Map<Kind, Register> registers = new HashMap<>();

    /** A port's first PortInfo, and its speed, since PortInfo cannot tell FDR10 from QDR. */
    record Register(PortInfo info, LinkSpeed speed) {}

    private record Kind(LinkWidth width, LinkSpeed speed, PortState state, long capabilities, int capabilities2) {}

    SwitchInfo switchInfo(Node node) {
        return hasEnhancedPort0(node) ? SWITCH.with(SwitchInfo.ENHANCED_PORT0, 1) : SWITCH;
    }

    Register of(Port port) {
        Node node = port.node();
        long capabilities = 0;
        int capabilities2 = 0;
        if (port.endPort().equals(port)) {
            capabilities = TRAPS | SL_MAPPING | SYSTEM_IMAGE_GUID | CAPABILITY_NOTICES;
            capabilities |= node.isSwitch() ? MULTICAST_TOP : CLIENT_REREGISTRATION;
            for (Port covered : node.ports()) {
                capabilities |=
                        covered.speed().capabilityMask() | covered.width().capabilityMask();
                capabilities2 |= covered.speed().capabilityMask2()
                        | covered.width().capabilityMask2()
                        | (halves(covered.width(), covered.speed()) ? LinkWidth.X2.capabilityMask2() : 0);
            }
        }
        Port rated = port.isLinked() ? port : fastestOf(node);
        var kind = new Kind(
                port.isLinked() || rated.width() != LinkWidth.UNKNOWN ? rated.width() : LinkWidth.X4,
                port.isLinked() || rated.speed() != LinkSpeed.UNKNOWN ? rated.speed() : LinkSpeed.SDR,
                state(port),
                capabilities,
                capabilities2);
        return registers.computeIfAbsent(kind, PowerOnDefaults::register);
    }

    /** A file has no rate for a port without a cable, so such a port gets its node's fastest. */
    private static Port fastestOf(Node node) {
        return Collections.max(node.ports(), Comparator.comparing(Port::speed));
    }

    private static PortState state(Port port) {
        if (port.number() == 0) {
            return hasEnhancedPort0(port.node()) ? PortState.INITIALIZE : PortState.ACTIVE;
        }
        return port.isLinked() ? PortState.INITIALIZE : PortState.DOWN;
    }

    private static boolean hasEnhancedPort0(Node node) {
        return node.switchInfo().filter(SwitchInfo::hasEnhancedPort0).isPresent();
    }

    private static Register register(Kind kind) {
        PhysicalState physical = kind.state() == PortState.DOWN ? PhysicalState.POLLING : PhysicalState.LINK_UP;
        Attribute.Builder<PortInfo> info = PortInfo.TYPE
                .builder()
                .set(PortInfo.STATE, kind.state().code())
                .set(PortInfo.PHYSICAL_STATE, physical.code())
                .set(PortInfo.LINK_DOWN_DEFAULT_STATE, PhysicalState.POLLING.code())
                .set(PortInfo.NEIGHBOR_MTU, MTU_4096)
                .set(PortInfo.MTU_CAP, MTU_4096)
                .set(PortInfo.VL_CAP, LANES_0_TO_7)
                .set(PortInfo.OPERATIONAL_VLS, LANES_0_TO_7)
                .set(PortInfo.VL_ARBITRATION_HIGH_CAP, 8)
                .set(PortInfo.VL_ARBITRATION_LOW_CAP, 8)
                .set(PortInfo.LOCAL_PHYSICAL_ERRORS, 8)
                .set(PortInfo.OVERRUN_ERRORS, 8);
        LinkWidth width = kind.width() == LinkWidth.UNKNOWN ? LinkWidth.X4 : kind.width();
        LinkSpeed speed = kind.speed() == LinkSpeed.UNKNOWN ? LinkSpeed.SDR : kind.speed();
        width.writeTo(info);
        speed.writeTo(info);
        if (halves(width, speed)) {
            int widths = width.code() | LinkWidth.X2.code() | LinkWidth.X1.code();
            info.set(PortInfo.LINK_WIDTH_SUPPORTED, widths).set(PortInfo.LINK_WIDTH_ENABLED, widths);
        }
        // What the file does not know reads as unknown, until the link trains anew.
        info.set(PortInfo.LINK_WIDTH_ACTIVE, kind.width().code())
                .set(PortInfo.LINK_SPEED_ACTIVE, kind.speed().code());
        if (kind.capabilities() != 0) {
            info.set(PortInfo.GID_PREFIX, Gid.LINK_LOCAL_PREFIX)
                    .set(PortInfo.CAPABILITY_MASK, kind.capabilities())
                    .set(PortInfo.CAPABILITY_MASK2, kind.capabilities2())
                    .set(PortInfo.GUID_CAP, GUID_CAP)
                    .set(PortInfo.SUBNET_TIMEOUT, 18)
                    .set(PortInfo.RESPONSE_TIME, 16);
        }
        return new Register(info.build(), speed);
    }

    /** Ports have had 2x since HDR. */
    private static boolean halves(LinkWidth width, LinkSpeed speed) {
        return width == LinkWidth.X4 && speed.compareTo(LinkSpeed.HDR) >= 0;
    }
}
