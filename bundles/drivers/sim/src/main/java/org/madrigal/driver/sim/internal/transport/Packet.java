package org.madrigal.driver.sim.internal.transport;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;

/**
 * The fields of a packet's LRH, GRH, BTH and DETH, which carry its MAD.
 *
 * @param lid the destination
 * @param sourceGid present if the packet has a global route header
 */
record Packet(
        Endpoint sender,
        DriverQueuePair queuePair,
        Address to,
        int lid,
        int pKey,
        @Nullable Gid sourceGid) {
    boolean isSmp() {
        return queuePair.number() == 0;
    }

    boolean hasGrh() {
        return sourceGid != null;
    }

    Lid sourceLid() {
        SimPort port = sender.port();
        if (lid == Lid.PERMISSIVE.value()) {
            return Lid.PERMISSIVE;
        }
        int mask = port.pathMask();
        return mask == 0 ? port.lid() : Lid.of((port.lid().value() & ~mask) | (to.pathBits() & mask));
    }

    /** Counts the drop at the port that sent it. */
    void drop(DropReason why) {
        sender.dropped(why);
    }
}
