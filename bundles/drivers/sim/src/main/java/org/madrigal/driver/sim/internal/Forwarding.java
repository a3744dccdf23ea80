package org.madrigal.driver.sim.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PortState;

/** Moves a packet over cables and through switches. Each method gives the port that it came in on, or null for a drop. */
final class Forwarding {
    /** A packet that has crossed more switches than this is going round in a circle. */
    private static final int MAX_SWITCHES = 255;

    private Forwarding() {}

    /** To the port where the forwarding tables end its way. */
    static @Nullable SimPort byLid(Packet packet) {
        SimPort start = packet.sender().port();
        if (start.owns(packet.lid())) {
            return start;
        }
        SimPort entry = start.node().isSwitch() ? leavePort0(packet, start) : cross(packet, start);
        for (int switches = 0; entry != null && entry.node().isSwitch(); switches++) {
            SimNode node = entry.node();
            int exit = packet.lid() == Lid.PERMISSIVE.value()
                    ? 0
                    : node.linearTable().exitPort(packet.lid());
            if (exit == 0) {
                return enterPort0(packet, entry);
            }
            if (exit == LinearTable.NO_PORT || exit > node.portCount()) {
                return drop(packet, Drop.NO_ROUTE, entry, Counter.RCV_SWITCH_RELAY_ERRORS);
            }
            if (exit == entry.number() || switches == MAX_SWITCHES) {
                return drop(packet, Drop.ROUTING_LOOP, entry, Counter.RCV_SWITCH_RELAY_ERRORS);
            }
            entry = cross(packet, node.port(exit));
        }
        return entry;
    }

    /** Over one cable. */
    static @Nullable SimPort cross(Packet packet, SimPort exit) {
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
        exit.counters().sent(packet.words());
        entry.counters().received(packet.words());
        if (data && !entry.admitsInbound(packet.pKey())) {
            return drop(packet, Drop.P_KEY_VIOLATION, entry, Counter.RCV_CONSTRAINT_ERRORS);
        }
        return entry;
    }

    private static @Nullable SimPort leavePort0(Packet packet, SimPort port0) {
        if (!packet.isSmp() && port0.state() != PortState.ACTIVE) {
            return drop(packet, Drop.LINK_NOT_ACTIVE, port0, Counter.XMIT_DISCARDS);
        }
        port0.counters().sent(packet.words());
        return port0;
    }

    private static SimPort enterPort0(Packet packet, SimPort entry) {
        entry.node().port(0).counters().received(packet.words());
        return entry;
    }

    private static @Nullable SimPort drop(Packet packet, Drop why, SimPort at, Counter counter) {
        at.counters().increment(counter);
        packet.drop(why);
        return null;
    }
}
