package org.madrigal.driver.sim.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.PortEvent;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.NodeHardware.Table;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** A node's registers, as the agent on one of its end ports reaches them. */
final class NodeRegisters implements NodeHardware, SmCapability {
    private static final List<IntField<PortInfo>> LINK_STATUS = List.of(
            PortInfo.STATE,
            PortInfo.PHYSICAL_STATE,
            PortInfo.LINK_WIDTH_ACTIVE,
            PortInfo.LINK_SPEED_ACTIVE,
            PortInfo.LINK_SPEED_EXT_ACTIVE,
            PortInfo.LINK_SPEED_EXT2_ACTIVE);

    private final Fabric fabric;
    private final SimNode node;
    private final SimPort own;
    private final NodeInfo nodeInfo;

    /** When the M_Key's lease runs out, while it runs. */
    private volatile OptionalLong leaseEnd = OptionalLong.empty();

    NodeRegisters(Fabric fabric, SimPort own) {
        this.fabric = fabric;
        this.own = own;
        node = own.node();
        nodeInfo = node.described().info().toBuilder()
                .set(NodeInfo.PORT_GUID, own.guid())
                .set(NodeInfo.LOCAL_PORT, own.number())
                .build();
    }

    SimPort own() {
        return own;
    }

    @Override
    public NodeInfo nodeInfo() {
        return nodeInfo;
    }

    @Override
    public NodeDescription description() {
        return node.described().description();
    }

    @Override
    public PortInfo portInfo(int port) {
        if (leaseEnd.isPresent()) {
            expireLease();
        }
        return node.port(port).info();
    }

    @Override
    public void configure(int port, PortInfo settings) {
        SimPort target = node.port(port);
        synchronized (fabric) {
            PortInfo before = target.info();
            Attribute.Builder<PortInfo> merged = settings.toBuilder().set(PortInfo.CLIENT_REREGISTER, 0);
            LINK_STATUS.forEach(field -> merged.set(field, before.get(field)));
            merged.set(PortInfo.CAPABILITY_MASK, before.get(PortInfo.CAPABILITY_MASK));
            target.store(merged.build());
            if (!target.lid().equals(before.get(PortInfo.LID))
                    || settings.get(PortInfo.LMC) != before.get(PortInfo.LMC)) {
                fabric.manager().changed();
                fabric.manager().reroute();
            }
        }
        if (settings.get(PortInfo.CLIENT_REREGISTER) != 0) {
            announce(target, PortEvent.CLIENT_REREGISTER);
        }
    }

    @Override
    public void changeState(int port, PortState state) {
        SimPort target = node.port(port);
        synchronized (fabric) {
            if (state == PortState.DOWN) {
                fabric.links().retrain(target);
            } else if (target.state() != PortState.DOWN) {
                target.enter(state);
            }
        }
    }

    @Override
    public void enable(int port, boolean enabled) {
        synchronized (fabric) {
            fabric.links().enable(node.port(port), enabled);
        }
    }

    @Override
    public MlnxExtPortInfo vendorPortInfo(int port) {
        SimPort target = node.port(port);
        boolean active = target.speed() == LinkSpeed.FDR10 && target.state() != PortState.DOWN;
        return MlnxExtPortInfo.of(target.fastest()).toBuilder()
                .set(MlnxExtPortInfo.LINK_SPEED_ENABLED, target.isFdr10Enabled() ? 1 : 0)
                .set(MlnxExtPortInfo.LINK_SPEED_ACTIVE, active ? 1 : 0)
                .build();
    }

    @Override
    public void configureVendor(int port, MlnxExtPortInfo settings) {
        node.port(port).enableFdr10((settings.get(MlnxExtPortInfo.LINK_SPEED_ENABLED) & 1) != 0);
    }

    @Override
    public Optional<SwitchInfo> switchInfo() {
        return node.isSwitch() ? Optional.of(node.switchInfo()) : Optional.empty();
    }

    @Override
    public void configureSwitch(SwitchInfo settings) {
        synchronized (fabric) {
            int changed = node.switchInfo().get(SwitchInfo.PORT_STATE_CHANGE);
            int cleared = settings.get(SwitchInfo.PORT_STATE_CHANGE);
            node.store(settings.with(SwitchInfo.PORT_STATE_CHANGE, changed & ~cleared));
        }
    }

    @Override
    public Payload read(Table table, int port, int block) {
        return table == Table.LINEAR_FORWARDING
                ? node.linearTable().read(block)
                : node.port(port).tables().read(table, block);
    }

    @Override
    public void write(Table table, int port, int block, Payload contents) {
        SimPort target = node.port(port);
        synchronized (fabric) {
            if (table == Table.LINEAR_FORWARDING) {
                fabric.manager().retire();
                node.linearTable().write(block, contents);
                return;
            }
            target.tables().write(table, block, contents);
        }
        if (target == own && (table == Table.GUIDS || table == Table.P_KEYS)) {
            announce(own, PortEvent.IDENTITY_CHANGED);
        }
    }

    @Override
    public void keyRefused() {
        synchronized (fabric) {
            own.countViolation(PortInfo.M_KEY_VIOLATIONS);
            int period = own.info().get(PortInfo.M_KEY_LEASE_PERIOD);
            if (period != 0 && leaseEnd.isEmpty()) {
                leaseEnd = OptionalLong.of(fabric.nanoTime() + TimeUnit.SECONDS.toNanos(period));
            }
        }
        EndPort end = Objects.requireNonNull(own.end());
        fabric.onLoop(() -> end.dropped(Drop.M_KEY_VIOLATION));
    }

    @Override
    public void keyMatched() {
        leaseEnd = OptionalLong.empty();
    }

    @Override
    public void setIsSm(boolean isSm) {
        synchronized (fabric) {
            long others = own.info().get(PortInfo.CAPABILITY_MASK) & ~PortInfo.IS_SM;
            own.store(own.info().with(PortInfo.CAPABILITY_MASK, isSm ? others | PortInfo.IS_SM : others));
        }
    }

    /** The protect bits matter only when they are read, so the lease needs no timer. */
    private void expireLease() {
        synchronized (fabric) {
            OptionalLong end = leaseEnd;
            if (end.isPresent() && fabric.nanoTime() - end.getAsLong() >= 0) {
                leaseEnd = OptionalLong.empty();
                own.store(own.info().with(PortInfo.M_KEY_PROTECT_BITS, 0));
            }
        }
    }

    private static void announce(SimPort port, PortEvent event) {
        Objects.requireNonNull(port.end()).announce(event);
    }
}
