package org.madrigal.driver.sim.internal.manager;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.PortEvent;
import org.madrigal.driver.sim.internal.hardware.Cable;
import org.madrigal.driver.sim.internal.hardware.LinkRate;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** Takes links down and trains them, which takes no time. */
public final class LinkTraining {
    private final BuiltInSm manager;

    public LinkTraining(BuiltInSm manager) {
        this.manager = manager;
    }

    /** Takes the link down if it is up, and brings it up if its cable and both its ends allow. */
    public void retrain(SimPort port) {
        if (port.number() == 0) {
            port.enter(manager.stateAfterTraining());
            return;
        }
        SimPort peer = port.peer();
        if (peer == null) {
            return;
        }
        boolean wasUp = port.state() != PortState.DOWN;
        boolean wasActive = port.state() == PortState.ACTIVE;
        Optional<LinkRate> rate =
                isEnabled(port) && isEnabled(peer) ? LinkRate.negotiated(port, peer) : Optional.empty();
        // A loopback plug has one end.
        for (SimPort end : port == peer ? List.of(port) : List.of(port, peer)) {
            if (wasUp) {
                goDown(end);
            }
            rate.ifPresent(negotiated -> comeUp(end, negotiated));
            if (wasUp || rate.isPresent()) {
                reportChange(end.node());
            }
        }
        manager.topologyChanged();
        if (wasActive != (port.state() == PortState.ACTIVE)
                && port.node().isSwitch()
                && peer.node().isSwitch()) {
            manager.reroute();
        }
    }

    public void enable(SimPort port, boolean enabled) {
        PhysicalState physical = enabled ? PhysicalState.POLLING : PhysicalState.DISABLED;
        port.store(port.info().with(PortInfo.PHYSICAL_STATE, physical.code()));
        retrain(port);
    }

    /** The link stays up if it would train to the rate and the state that it has. */
    public void replaceCable(SimPort port, SimPort peer, Cable cable) {
        boolean sameState = port.cable().furthest() == cable.furthest();
        port.replaceCable(cable);
        peer.replaceCable(cable);
        if (!sameState
                || port.state() == PortState.DOWN
                || !LinkRate.negotiated(port, peer).equals(Optional.of(LinkRate.of(port)))) {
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
        port.counters().linkIsUp(false);
    }

    private void comeUp(SimPort port, LinkRate rate) {
        PortState trained = manager.stateAfterTraining();
        port.trainedTo(rate.speed());
        port.store(rate.activeIn(port.info())
                .set(PortInfo.STATE, (trained == PortState.ACTIVE ? port.cable().furthest() : trained).code())
                .set(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP.code())
                .build());
        port.counters().linkIsUp(true);
    }

    private static void reportChange(SimNode node) {
        if (node.isSwitch()) {
            node.store(node.switchInfo().with(SwitchInfo.PORT_STATE_CHANGE, 1));
            node.port(0).raise(PortEvent.LINK_CHANGED);
        }
    }
}
