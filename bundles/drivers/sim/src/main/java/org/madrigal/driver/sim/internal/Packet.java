package org.madrigal.driver.sim.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;

/**
 * What the headers beneath a MAD say.
 *
 * @param lid the destination
 * @param sourceGid present if the packet has a global route header
 */
record Packet(
        EndPort sender,
        DriverQueuePair queuePair,
        Address to,
        int lid,
        int pKey,
        @Nullable Gid sourceGid) {
    /** LRH, BTH, DETH, the MAD and ICRC, in words of four bytes. */
    static final int WORDS = 72;

    static final int GRH_WORDS = 10;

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
    void drop(Drop why) {
        sender.dropped(why);
    }
}
