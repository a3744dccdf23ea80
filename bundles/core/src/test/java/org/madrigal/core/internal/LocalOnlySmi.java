package org.madrigal.core.internal;

import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** Stands in for the SMI bundle: a route with no hops is local, and any other leaves by its first port. */
final class LocalOnlySmi implements DirectedRouting {
    @Override
    public Step send(Mad smp, Address destination, LocalPort at) {
        return smp.route().hops() == 0 ? new Deliver(smp) : new Transmit(smp, destination, smp.initialPath(1));
    }

    @Override
    public Step receive(Received smp, LocalPort at) {
        return smp.mad().route().hops() == 0 ? new Drop("no hops") : new Deliver(smp.mad());
    }
}
