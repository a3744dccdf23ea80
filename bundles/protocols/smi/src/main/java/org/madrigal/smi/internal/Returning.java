package org.madrigal.smi.internal;

import org.madrigal.api.internal.protocol.DirectedRouting.Step;

/** C14-13: an SMP on its way back to the requester. The hop pointer falls from one past the hop count to 0. */
final class Returning {
    private Returning() {}

    static Step send(Hop hop) {
        int pointer = hop.pointer();
        if (isAtStart(hop)) {
            return hop.movedBy(-1).leave("C14-13:1");
        }
        if (pointer >= 2 && pointer <= hop.count()) {
            return hop.atSwitch()
                    ? hop.movedBy(-1).leave("C14-13:2")
                    : hop.drop("C14-13:2", "only a switch can be in the middle of a route");
        }
        if (pointer == 1) {
            return hop.movedBy(-1).finish("C14-13:3", hop.requesterLid());
        }
        return pointer == 0 ? hop.deliver() : hop.drop("C14-13:5", "it is past the end of its route");
    }

    static Step receive(Hop hop, int entryPort) {
        boolean cameByLid = hop.atSwitch() && !hop.responderLid().isPermissive();
        return isAtStart(hop) && !cameByLid ? receiveUnmoved(hop.movedBy(-1), entryPort) : send(hop);
    }

    /** Handles a response whose responder did not decrement the hop pointer. The caller has done so. */
    private static Step receiveUnmoved(Hop hop, int entryPort) {
        if (hop.smp().returnPath(hop.pointer()) != entryPort) {
            return hop.drop("C14-13:1", "it came in on port " + entryPort + ", which is not on its return path");
        }
        if (hop.pointer() == 1 && !hop.requesterLid().isPermissive()) {
            return hop.drop("C14-13:1", "it is for LID " + hop.requesterLid());
        }
        return hop.atSwitch() && hop.pointer() >= 2 ? send(hop) : hop.deliver();
    }

    private static boolean isAtStart(Hop hop) {
        return hop.count() > 0 && hop.pointer() == hop.count() + 1;
    }
}
