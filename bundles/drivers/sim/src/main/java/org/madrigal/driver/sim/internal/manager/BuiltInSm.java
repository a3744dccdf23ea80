package org.madrigal.driver.sim.internal.manager;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Does a subnet manager's work without sending a MAD: gives out LIDs, activates links and routes around those that are
 * down. It stops for good when somebody writes a forwarding table, so that it never competes with a real SM.
 */
public final class BuiltInSm {
    /** The tables and distances of this many switches take under 500 MB. */
    static final int MAX_SWITCHES = 8192;

    private final Fabric fabric;
    private final List<SimNode> switches;
    private long version;
    private int generation;
    private @Nullable SimPort smPort;
    private boolean active;

    public BuiltInSm(Fabric fabric) {
        this.fabric = fabric;
        switches = fabric.nodes().stream().filter(SimNode::isSwitch).toList();
        if (switches.size() > MAX_SWITCHES) {
            throw new IllegalArgumentException(
                    "the embedded fabric has at most " + MAX_SWITCHES + " switches, not " + switches.size());
        }
    }

    /** Brings the fabric up, with the SM on the given port. */
    public void configure(Map<Port, Lid> lids, SimPort first) {
        lids.forEach((described, lid) -> {
            SimPort port = fabric.port(described);
            port.store(port.info().toBuilder()
                    .set(PortInfo.LID, lid)
                    .set(PortInfo.LMC, described.lmc())
                    .build());
        });
        // Ports that shared their register go on sharing it.
        var activated = new IdentityHashMap<PortInfo, PortInfo>();
        for (SimNode node : fabric.nodes()) {
            for (int number = 0; number <= node.portCount(); number++) {
                SimPort port = node.port(number);
                if (port.state() == PortState.INITIALIZE) {
                    port.store(activated.computeIfAbsent(
                            port.info(), info -> info.with(PortInfo.STATE, PortState.ACTIVE.code())));
                }
            }
        }
        switches.forEach(node -> node.store(node.switchInfo().with(SwitchInfo.PORT_STATE_CHANGE, 0)));
        moveTo(first);
        active = true;
        reroute();
    }

    /** Tells every port where its manager is now. */
    public void moveTo(SimPort next) {
        SimPort before = smPort;
        if (before != null) {
            before.store(before.info()
                    .with(PortInfo.CAPABILITY_MASK, before.info().get(PortInfo.CAPABILITY_MASK) & ~PortInfo.IS_SM));
        }
        next.store(
                next.info().with(PortInfo.CAPABILITY_MASK, next.info().get(PortInfo.CAPABILITY_MASK) | PortInfo.IS_SM));
        smPort = next;
        generation++;
        fabric.endPorts().forEach(port -> port.store(port.info().with(PortInfo.SM_LID, next.lid())));
    }

    /** The port that the SM runs on. Empty before it has configured the fabric, and once it has stopped. */
    public Optional<SimPort> port() {
        return active ? Optional.ofNullable(smPort) : Optional.empty();
    }

    /** Rises each time the SM starts on a port. */
    public int generation() {
        return generation;
    }

    /** Notes that a link or a LID has changed. */
    public void topologyChanged() {
        version++;
    }

    public long version() {
        return version;
    }

    public void stop() {
        active = false;
    }

    /** The state that a port is in once its link has trained. */
    PortState stateAfterTraining() {
        return active ? PortState.ACTIVE : PortState.INITIALIZE;
    }

    public void reroute() {
        if (!active) {
            return;
        }
        var paths = new ShortestPaths(switches);
        for (int index = 0; index < switches.size(); index++) {
            SimNode node = switches.get(index);
            int from = index;
            node.linearTable().replace(() -> paths.table(from));
            node.store(node.switchInfo().with(SwitchInfo.LINEAR_FDB_TOP, paths.lastLid()));
        }
    }
}
