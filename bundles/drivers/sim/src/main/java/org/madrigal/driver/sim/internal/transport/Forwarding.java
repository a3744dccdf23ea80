package org.madrigal.driver.sim.internal.transport;

import org.jspecify.annotations.Nullable;
import org.madrigal.driver.sim.internal.hardware.LinearTable;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.driver.sim.internal.hardware.Wiring;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PortState;

/** Moves a packet over cables and through switches. Each method returns the port where it arrives, or null for a drop. */
final class Forwarding {
    /** A packet that has crossed more switches than this is going round in a circle. */
    private static final int MAX_SWITCHES = 255;

    private final Wiring wiring;

    Forwarding(Wiring wiring) {
        this.wiring = wiring;
    }

    /** Follows the forwarding tables to their end. */
    @Nullable
    SimPort byLid(Packet packet) {
        SimPort start = packet.sender().port();
        int id = start.id();
        if (start.owns(packet.lid())) {
            return start;
        }
        if (start.number() != 0) {
            return crosses(packet, id) ? through(packet, wiring.switchBeyond(id), wiring.peer(id)) : null;
        }
        if (!packet.isSmp() && start.state() != PortState.ACTIVE) {
            drop(packet, DropReason.LINK_NOT_ACTIVE, start, Counter.XMIT_DISCARDS);
            return null;
        }
        wiring.count(id, packet.hasGrh());
        return through(packet, start.node(), id);
    }

    /** Crosses one cable, as a directed-route SMP does. */
    @Nullable
    SimPort cross(Packet packet, SimPort exit) {
        return crosses(packet, exit.id()) ? exit.peer() : null;
    }

    private @Nullable SimPort through(Packet packet, @Nullable SimNode firstSwitch, int firstEntry) {
        int entry = firstEntry;
        SimNode node = firstSwitch;
        for (int switches = 0; node != null; switches++) {
            int number = packet.lid() == Lid.PERMISSIVE.value()
                    ? 0
                    : node.linearTable().exitPort(packet.lid());
            int exit = node.firstId() + number;
            if (number == 0) {
                wiring.count(wiring.peer(exit), packet.hasGrh());
                break;
            }
            boolean unrouted = number == LinearTable.NO_PORT || number > node.portCount();
            if (unrouted || exit == entry || switches == MAX_SWITCHES) {
                drop(
                        packet,
                        unrouted ? DropReason.NO_ROUTE : DropReason.ROUTING_LOOP,
                        wiring.port(entry),
                        Counter.RCV_SWITCH_RELAY_ERRORS);
                return null;
            }
            if (!crosses(packet, exit)) {
                return null;
            }
            entry = wiring.peer(exit);
            node = wiring.switchBeyond(exit);
        }
        return wiring.port(entry);
    }

    private boolean crosses(Packet packet, int exit) {
        if (wiring.isOpenAtBothEnds(exit)) {
            wiring.count(exit, packet.hasGrh());
            return true;
        }
        return passesChecks(packet, wiring.port(exit));
    }

    private boolean passesChecks(Packet packet, SimPort exit) {
        SimPort entry = exit.peer();
        if (entry == null || exit.state() == PortState.DOWN) {
            return drop(packet, DropReason.LINK_DOWN, exit, Counter.XMIT_DISCARDS);
        }
        boolean data = !packet.isSmp();
        if (data && (exit.state() != PortState.ACTIVE || entry.state() == PortState.INITIALIZE)) {
            return drop(packet, DropReason.LINK_NOT_ACTIVE, exit, Counter.XMIT_DISCARDS);
        }
        if (data && !exit.admitsOutbound(packet.pKey())) {
            return drop(packet, DropReason.P_KEY_VIOLATION, exit, Counter.XMIT_CONSTRAINT_ERRORS);
        }
        wiring.count(exit.id(), packet.hasGrh());
        if (data && !entry.admitsInbound(packet.pKey())) {
            return drop(packet, DropReason.P_KEY_VIOLATION, entry, Counter.RCV_CONSTRAINT_ERRORS);
        }
        return true;
    }

    /** Counts a drop, and returns false since the packet has not passed. */
    private static boolean drop(Packet packet, DropReason why, SimPort at, Counter counter) {
        at.counters().increment(counter);
        packet.drop(why);
        return false;
    }
}
