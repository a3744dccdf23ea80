package org.madrigal.smi.internal;

import org.madrigal.api.internal.protocol.DirectedRouting.Step;

/** C14-9: an SMP on its way to the responder. The hop pointer climbs from 0 to one past the hop count. */
final class Outgoing {
    private Outgoing() {}

    static Step send(Hop hop) {
        int pointer = hop.pointer();
        if (pointer == 0 && hop.count() > 0) {
            return hop.movedBy(1).leave("C14-9:1");
        }
        if (pointer < hop.count()) {
            return hop.atSwitch()
                    ? hop.movedBy(1).leave("C14-9:2")
                    : hop.drop("C14-9:2", "only a switch can be in the middle of a route");
        }
        if (pointer == hop.count()) {
            return hop.movedBy(1).finish("C14-9:3", hop.responderLid());
        }
        return pointer == hop.count() + 1 ? hop.deliver() : hop.drop("C14-9:5", "it is past the end of its route");
    }

    /** Records the entry port in the return path, and then applies the rules for sending. */
    static Step receive(Hop hop, int entryPort) {
        if (hop.pointer() == 0 && hop.count() > 0) {
            boolean cameByLid = hop.atSwitch() && !hop.requesterLid().isPermissive();
            return cameByLid ? send(hop) : hop.drop("C14-9:1", "its sender did not start it on its route");
        }
        boolean onRoute = hop.pointer() > 0 && hop.pointer() <= hop.count();
        return send(onRoute ? hop.enteredOn(entryPort) : hop);
    }
}
