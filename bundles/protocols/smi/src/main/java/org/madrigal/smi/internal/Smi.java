package org.madrigal.smi.internal;

import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.osgi.service.component.annotations.Component;

/**
 * The subnet management interface. It keeps no state, so one instance serves every port.
 *
 * <p>A route has up to three parts: by LID to a switch if DrSLID is a real LID, then directed, then by LID from a switch
 * if DrDLID is. The response takes them in reverse.
 */
@Component
public final class Smi implements DirectedRouting {
    @Override
    public Step send(Mad smp, Address destination, LocalPort at) {
        var hop = new Hop(smp, at);
        if (hop.count() > DirectedRoute.MAX_HOPS) {
            return tooLong(hop);
        }
        Lid origin = hop.isReturning() ? hop.responderLid() : hop.requesterLid();
        if (!origin.isPermissive() && destination.lid().isUnicast() && !hop.isThisSwitch(destination.lid())) {
            // The directed part starts at the switch with that LID, which is the first to move the pointer.
            return new Transmit(smp, destination, Hop.BY_LID);
        }
        return hop.isReturning() ? Returning.send(hop) : Outgoing.send(hop);
    }

    @Override
    public Step receive(Received smp, LocalPort at) {
        var hop = new Hop(smp.mad(), at);
        if (hop.count() > DirectedRoute.MAX_HOPS) {
            return tooLong(hop);
        }
        return hop.isReturning() ? Returning.receive(hop, smp.entryPort()) : Outgoing.receive(hop, smp.entryPort());
    }

    private static Step tooLong(Hop hop) {
        return hop.drop("C14-6", "a route has at most " + DirectedRoute.MAX_HOPS + " hops");
    }
}
