package org.madrigal.driver.sim.internal.device;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.PortEvent;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.driver.sim.internal.transport.DropReason;
import org.madrigal.driver.sim.internal.transport.Endpoint;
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

    private final Simulation sim;
    private final SimNode node;
    private final SimPort own;
    private final NodeInfo nodeInfo;

    /** When the M_Key's lease runs out. Empty while no lease runs. */
    private OptionalLong leaseEnd = OptionalLong.empty();

    NodeRegisters(Simulation sim, SimPort own) {
        this.sim = sim;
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
        synchronized (sim) {
            expireLease();
            return node.port(port).info();
        }
    }

    @Override
    public void configure(int port, PortInfo settings) {
        synchronized (sim) {
            SimPort target = node.port(port);
            PortInfo before = target.info();
            Attribute.Builder<PortInfo> merged = settings.toBuilder().set(PortInfo.CLIENT_REREGISTER, 0);
            LINK_STATUS.forEach(field -> merged.set(field, before.get(field)));
            merged.set(PortInfo.CAPABILITY_MASK, before.get(PortInfo.CAPABILITY_MASK));
            target.store(merged.build());
            if (!target.lid().equals(before.get(PortInfo.LID))
                    || settings.get(PortInfo.LMC) != before.get(PortInfo.LMC)) {
                sim.manager.topologyChanged();
                sim.manager.reroute();
            }
            if (settings.get(PortInfo.CLIENT_REREGISTER) != 0) {
                target.endPort().raise(PortEvent.CLIENT_REREGISTER);
            }
        }
    }

    @Override
    public void changeState(int port, PortState state) {
        synchronized (sim) {
            SimPort target = node.port(port);
            if (state == PortState.DOWN) {
                sim.links.retrain(target);
            } else if (target.state() != PortState.DOWN) {
                target.enter(state);
            }
        }
    }

    @Override
    public void enable(int port, boolean enabled) {
        synchronized (sim) {
            sim.links.enable(node.port(port), enabled);
        }
    }

    @Override
    public MlnxExtPortInfo vendorPortInfo(int port) {
        synchronized (sim) {
            SimPort target = node.port(port);
            boolean active = target.speed() == LinkSpeed.FDR10 && target.state() != PortState.DOWN;
            return MlnxExtPortInfo.of(target.fastest()).toBuilder()
                    .set(MlnxExtPortInfo.LINK_SPEED_ENABLED, target.isFdr10Enabled() ? 1 : 0)
                    .set(MlnxExtPortInfo.LINK_SPEED_ACTIVE, active ? 1 : 0)
                    .build();
        }
    }

    @Override
    public void configureVendor(int port, MlnxExtPortInfo settings) {
        synchronized (sim) {
            node.port(port).enableFdr10((settings.get(MlnxExtPortInfo.LINK_SPEED_ENABLED) & 1) != 0);
        }
    }

    @Override
    public Optional<SwitchInfo> switchInfo() {
        synchronized (sim) {
            return node.isSwitch() ? Optional.of(node.switchInfo()) : Optional.empty();
        }
    }

    @Override
    public void configureSwitch(SwitchInfo settings) {
        synchronized (sim) {
            int changed = node.switchInfo().get(SwitchInfo.PORT_STATE_CHANGE);
            int cleared = settings.get(SwitchInfo.PORT_STATE_CHANGE);
            node.store(settings.with(SwitchInfo.PORT_STATE_CHANGE, changed & ~cleared));
        }
    }

    @Override
    public Payload read(Table table, int port, int block) {
        synchronized (sim) {
            return table == Table.LINEAR_FORWARDING
                    ? node.linearTable().read(block)
                    : node.port(port).tables().read(table, block);
        }
    }

    @Override
    public void write(Table table, int port, int block, Payload contents) {
        synchronized (sim) {
            SimPort target = node.port(port);
            if (table == Table.LINEAR_FORWARDING) {
                sim.manager.stop();
                node.linearTable().write(block, contents);
                return;
            }
            target.tables().write(table, block, contents);
            if (target == own && (table == Table.GUIDS || table == Table.P_KEYS)) {
                own.raise(PortEvent.IDENTITY_CHANGED);
            }
        }
    }

    @Override
    public void keyRefused() {
        synchronized (sim) {
            own.countViolation(PortInfo.M_KEY_VIOLATIONS);
            int period = own.info().get(PortInfo.M_KEY_LEASE_PERIOD);
            if (period != 0 && leaseEnd.isEmpty()) {
                leaseEnd = OptionalLong.of(sim.nanoTime() + TimeUnit.SECONDS.toNanos(period));
            }
            Endpoint endpoint = sim.transport.endpoint(own);
            sim.tellCore(() -> endpoint.dropped(DropReason.M_KEY_VIOLATION));
        }
    }

    @Override
    public void keyMatched() {
        synchronized (sim) {
            leaseEnd = OptionalLong.empty();
        }
    }

    @Override
    public void setIsSm(boolean isSm) {
        synchronized (sim) {
            long others = own.info().get(PortInfo.CAPABILITY_MASK) & ~PortInfo.IS_SM;
            own.store(own.info().with(PortInfo.CAPABILITY_MASK, isSm ? others | PortInfo.IS_SM : others));
        }
    }

    /** The protect bits matter only when they are read, so the lease needs no timer. */
    private void expireLease() {
        if (leaseEnd.isPresent() && sim.nanoTime() - leaseEnd.getAsLong() >= 0) {
            leaseEnd = OptionalLong.empty();
            own.store(own.info().with(PortInfo.M_KEY_PROTECT_BITS, 0));
        }
    }
}
