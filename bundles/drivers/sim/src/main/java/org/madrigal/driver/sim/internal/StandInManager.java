package org.madrigal.driver.sim.internal;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Does a subnet manager's work without sending a MAD: gives out LIDs, activates links and routes around those that are
 * down. It retires for good when somebody writes a forwarding table, so that it never fights a real one.
 */
final class StandInManager {
    /** Their tables and distances take under 500 MB. */
    static final int MAX_SWITCHES = 8192;

    private final List<SimNode> nodes;
    private final List<SimNode> switches;
    private final Function<Port, SimPort> ports;
    private final AtomicLong version = new AtomicLong();
    private final AtomicInteger term = new AtomicInteger();
    private volatile @Nullable SimPort home;
    private volatile boolean active;

    StandInManager(List<SimNode> nodes, Function<Port, SimPort> ports) {
        this.nodes = nodes;
        this.ports = ports;
        switches = nodes.stream().filter(SimNode::isSwitch).toList();
        if (switches.size() > MAX_SWITCHES) {
            throw new IllegalArgumentException(
                    "the embedded fabric has at most " + MAX_SWITCHES + " switches, not " + switches.size());
        }
    }

    /** Brings the fabric up, with its traps going to one port. */
    void configure(Map<Port, Lid> lids, SimPort first) {
        lids.forEach((described, lid) -> {
            SimPort port = ports.apply(described);
            port.store(port.info().toBuilder()
                    .set(PortInfo.LID, lid)
                    .set(PortInfo.LMC, described.lmc())
                    .build());
        });
        // Ports that shared their register go on sharing it.
        var activated = new IdentityHashMap<PortInfo, PortInfo>();
        for (SimNode node : nodes) {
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
    void moveTo(SimPort next) {
        SimPort before = home;
        if (before != null) {
            before.store(before.info()
                    .with(PortInfo.CAPABILITY_MASK, before.info().get(PortInfo.CAPABILITY_MASK) & ~PortInfo.IS_SM));
        }
        next.store(
                next.info().with(PortInfo.CAPABILITY_MASK, next.info().get(PortInfo.CAPABILITY_MASK) | PortInfo.IS_SM));
        home = next;
        term.incrementAndGet();
        nodes.forEach(node ->
                node.endPorts().forEach(port -> port.store(port.info().with(PortInfo.SM_LID, next.lid()))));
    }

    /** Empty before it has configured the fabric, and once it has retired. */
    Optional<SimPort> home() {
        return active ? Optional.ofNullable(home) : Optional.empty();
    }

    int term() {
        return term.get();
    }

    /** Notes that a link or a LID has changed. */
    void changed() {
        version.incrementAndGet();
    }

    long version() {
        return version.get();
    }

    void retire() {
        active = false;
    }

    /** The state that a port is in once its link has trained. */
    PortState stateAfterTraining() {
        return active ? PortState.ACTIVE : PortState.INITIALIZE;
    }

    void reroute() {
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
