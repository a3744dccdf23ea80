package org.madrigal.wire;

import org.jspecify.annotations.Nullable;

/**
 * A remote queue pair, and how to reach it from the local port.
 *
 * @param pKeyIndex the place of the partition key in the local port's table
 * @param pathBits the low bits of the local LID, where LMC gives the port several
 * @param grh present where the packet has a global route header, as every RoCE packet does
 */
public record Address(
        Lid lid,
        int qp,
        int qKey,
        int serviceLevel,
        int pKeyIndex,
        int pathBits,
        @Nullable Grh grh) implements Destination {
    /** The well-known Q_Key of QP1. */
    public static final int GSI_Q_KEY = 0x8001_0000;

    public Address {
        Bits.require("a queue pair number", qp, 24);
        Bits.require("a service level", serviceLevel, 4);
        Bits.require("a P_Key index", pKeyIndex, 16);
        Bits.require("the path bits", pathBits, 7);
    }

    /** QP0 of a port. */
    public static Address smi(Lid lid) {
        return new Address(lid, 0, 0, 0, 0, 0, null);
    }

    /** QP1 of a port. */
    public static Address gsi(Lid lid) {
        return new Address(lid, 1, GSI_Q_KEY, 0, 0, 0, null);
    }

    /** QP1 of a port that is known by GID alone. */
    public static Address gsi(Gid gid) {
        return gsi(Lid.UNASSIGNED).withGrh(Grh.to(gid));
    }

    public Address withLid(Lid newLid) {
        return new Address(newLid, qp, qKey, serviceLevel, pKeyIndex, pathBits, grh);
    }

    public Address withQueuePair(int newQp, int newQKey) {
        return new Address(lid, newQp, newQKey, serviceLevel, pKeyIndex, pathBits, grh);
    }

    public Address withServiceLevel(int level) {
        return new Address(lid, qp, qKey, level, pKeyIndex, pathBits, grh);
    }

    public Address withPKeyIndex(int index) {
        return new Address(lid, qp, qKey, serviceLevel, index, pathBits, grh);
    }

    public Address withGrh(@Nullable Grh newGrh) {
        return new Address(lid, qp, qKey, serviceLevel, pKeyIndex, pathBits, newGrh);
    }

    /** Leaves out the Q_Key, so that it can be logged. */
    @Override
    public String toString() {
        String port = grh == null ? "LID " + lid : "GID " + grh.remote();
        return qp > 1 ? port + " QP " + qp : port;
    }
}
