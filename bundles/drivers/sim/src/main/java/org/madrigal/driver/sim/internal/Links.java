package org.madrigal.driver.sim.internal;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.PortEvent;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** Takes links down and trains them, which takes no time. The caller holds the fabric's monitor. */
final class Links {
    private final StandInManager manager;

    Links(StandInManager manager) {
        this.manager = manager;
    }

    /** Takes the link down if it is up, and brings it up if its cable and both its ends allow. */
    void retrain(SimPort port) {
        if (port.number() == 0) {
            port.enter(manager.stateAfterTraining());
            return;
        }
        SimPort peer = port.peer();
        if (peer == null) {
            return;
        }
        boolean wasUp = port.state() != PortState.DOWN;
        Optional<Rate> rate = isEnabled(port) && isEnabled(peer) ? Rate.agreed(port, peer) : Optional.empty();
        // A loopback plug has one end.
        for (SimPort end : port == peer ? List.of(port) : List.of(port, peer)) {
            if (wasUp) {
                goDown(end);
            }
            rate.ifPresent(agreed -> comeUp(end, agreed));
            if (wasUp || rate.isPresent()) {
                reportChange(end.node());
            }
        }
        manager.changed();
        if (wasUp != rate.isPresent() && port.node().isSwitch() && peer.node().isSwitch()) {
            manager.reroute();
        }
    }

    void enable(SimPort port, boolean enabled) {
        PhysicalState physical = enabled ? PhysicalState.POLLING : PhysicalState.DISABLED;
        port.store(port.info().with(PortInfo.PHYSICAL_STATE, physical.code()));
        retrain(port);
    }

    /** The link stays up if it would train to the rate that it has. */
    void replaceCable(SimPort port, SimPort peer, Cable cable) {
        port.replaceCable(cable);
        peer.replaceCable(cable);
        if (port.state() == PortState.DOWN || !Rate.agreed(port, peer).equals(Optional.of(Rate.of(port)))) {
            retrain(port);
        }
    }

    private static boolean isEnabled(SimPort port) {
        return port.info().physicalState() != PhysicalState.DISABLED;
    }

    private static void goDown(SimPort port) {
        PhysicalState physical = isEnabled(port) ? PhysicalState.POLLING : PhysicalState.DISABLED;
        port.store(port.info().toBuilder()
                .set(PortInfo.STATE, PortState.DOWN.code())
                .set(PortInfo.PHYSICAL_STATE, physical.code())
                .build());
        port.counters().increment(Counter.LINK_DOWNED);
        port.counters().flowing(false);
    }

    private void comeUp(SimPort port, Rate rate) {
        port.trainedTo(rate.speed());
        port.store(rate.activeIn(port.info())
                .set(PortInfo.STATE, manager.stateAfterTraining().code())
                .set(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP.code())
                .build());
        port.counters().flowing(true);
    }

    private static void reportChange(SimNode node) {
        if (node.isSwitch()) {
            node.store(node.switchInfo().with(SwitchInfo.PORT_STATE_CHANGE, 1));
            EndPort end = node.port(0).end();
            if (end != null) {
                end.announce(PortEvent.LINK_CHANGED);
            }
        }
    }
}
