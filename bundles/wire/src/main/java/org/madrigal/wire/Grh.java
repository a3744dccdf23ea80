package org.madrigal.wire;

/**
 * What a global route header says, seen from the local port: the same value describes a received packet and addresses
 * its reply.
 *
 * @param remote the peer's GID
 * @param localGidIndex the place of our own GID in the port's table
 */
public record Grh(Gid remote, int localGidIndex, int hopLimit, int trafficClass, int flowLabel) {
    public Grh {
        Bits.require("a GID index", localGidIndex, 8);
        Bits.require("a hop limit", hopLimit, 8);
        Bits.require("a traffic class", trafficClass, 8);
        Bits.require("a flow label", flowLabel, 20);
    }

    /** From GID index 0, with the largest hop limit. */
    public static Grh to(Gid remote) {
        return new Grh(remote, 0, 255, 0, 0);
    }
}
