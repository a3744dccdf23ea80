package org.madrigal.smi.internal;

import org.madrigal.api.LocalPort;
import org.madrigal.api.internal.protocol.DirectedRouting.Deliver;
import org.madrigal.api.internal.protocol.DirectedRouting.Drop;
import org.madrigal.api.internal.protocol.DirectedRouting.Step;
import org.madrigal.api.internal.protocol.DirectedRouting.Transmit;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** A directed-route SMP at one node, and the ways that it can go from there. */
record Hop(Mad smp, LocalPort at) {
    /** As an exit port: the packet is routed by its destination LID. */
    static final int BY_LID = 0;

    private static final Address NEIGHBOUR = Address.smi(Lid.PERMISSIVE);

    int pointer() {
        return (int) smp.get(Header.DR_HOP_POINTER);
    }

    int count() {
        return (int) smp.get(Header.DR_HOP_COUNT);
    }

    boolean isReturning() {
        return smp.get(Header.DR_DIRECTION) != 0;
    }

    /** DrSLID: the requester's LID if the route starts with a LID-routed part, else permissive. */
    Lid requesterLid() {
        return Lid.of((int) smp.get(Header.DR_SLID));
    }

    /** DrDLID: the responder's LID if the route ends with a LID-routed part, else permissive. */
    Lid responderLid() {
        return Lid.of((int) smp.get(Header.DR_DLID));
    }

    boolean atSwitch() {
        return NodeType.of(at.node().get(NodeInfo.NODE_TYPE)) == NodeType.SWITCH;
    }

    boolean isThisSwitch(Lid lid) {
        return atSwitch()
                && lid.isUnicast()
                && lid.value() >> at.lmc() == at.lid().value() >> at.lmc();
    }

    Hop movedBy(int hops) {
        return new Hop(smp.with(Header.DR_HOP_POINTER, pointer() + hops), at);
    }

    Hop enteredOn(int port) {
        return new Hop(smp.toBuilder().returnPath(pointer(), port).build(), at);
    }

    /** Transmits the SMP on the port that its path names at the hop pointer. */
    Step leave(String rule) {
        int port = isReturning() ? smp.returnPath(pointer()) : smp.initialPath(pointer());
        if (!atSwitch() && port != at.number()) {
            return drop(rule, "the route leaves by port " + port + ", but this is port " + at.number());
        }
        if (port == 0 || (atSwitch() && port > at.node().get(NodeInfo.NUM_PORTS))) {
            return drop(rule, "the switch has no external port " + port);
        }
        return new Transmit(smp, NEIGHBOUR, port);
    }

    /** Ends the directed part: delivers the SMP here, or sends it on by LID to {@code rest}. */
    Step finish(String rule, Lid rest) {
        if (rest.isPermissive() || isThisSwitch(rest)) {
            return deliver();
        }
        if (!atSwitch()) {
            return drop(rule, "only a switch can send it on to LID " + rest);
        }
        return rest.isUnicast()
                ? new Transmit(smp, Address.smi(rest), BY_LID)
                : drop(rule, "it cannot go on to LID " + rest + ", which is not unicast");
    }

    Step deliver() {
        return new Deliver(smp);
    }

    Step drop(String rule, String why) {
        return new Drop("%s (%s, hop pointer %d of %d)".formatted(why, rule, pointer(), count()));
    }
}
