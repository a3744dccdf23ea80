package org.madrigal.driver.sim.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PortState;

/** Moves a packet over cables and through switches, to the port that it comes in on. That is null for a drop. */
final class Forwarding {
    /** A packet that has crossed more switches than this is going round in a circle. */
    private static final int MAX_SWITCHES = 255;

    private final Wiring wiring;

    Forwarding(Wiring wiring) {
        this.wiring = wiring;
    }

    /** To where the forwarding tables end its way. */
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
            drop(packet, Drop.LINK_NOT_ACTIVE, start, Counter.XMIT_DISCARDS);
            return null;
        }
        wiring.count(id, packet);
        return through(packet, start.node(), id);
    }

    /** Over one cable. */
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
                wiring.count(wiring.peer(exit), packet);
                break;
            }
            boolean unrouted = number == LinearTable.NO_PORT || number > node.portCount();
            if (unrouted || exit == entry || switches == MAX_SWITCHES) {
                drop(
                        packet,
                        unrouted ? Drop.NO_ROUTE : Drop.ROUTING_LOOP,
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
            wiring.count(exit, packet);
            return true;
        }
        return passesChecks(packet, wiring.port(exit));
    }

    private boolean passesChecks(Packet packet, SimPort exit) {
        SimPort entry = exit.peer();
        if (entry == null || exit.state() == PortState.DOWN) {
            return drop(packet, Drop.LINK_DOWN, exit, Counter.XMIT_DISCARDS);
        }
        boolean data = !packet.isSmp();
        if (data && (exit.state() != PortState.ACTIVE || entry.state() == PortState.INITIALIZE)) {
            return drop(packet, Drop.LINK_NOT_ACTIVE, exit, Counter.XMIT_DISCARDS);
        }
        if (data && !exit.admitsOutbound(packet.pKey())) {
            return drop(packet, Drop.P_KEY_VIOLATION, exit, Counter.XMIT_CONSTRAINT_ERRORS);
        }
        wiring.count(exit.id(), packet);
        if (data && !entry.admitsInbound(packet.pKey())) {
            return drop(packet, Drop.P_KEY_VIOLATION, entry, Counter.RCV_CONSTRAINT_ERRORS);
        }
        return true;
    }

    /** Always false, since the packet has not passed. */
    private static boolean drop(Packet packet, Drop why, SimPort at, Counter counter) {
        at.counters().increment(counter);
        packet.drop(why);
        return false;
    }
}
