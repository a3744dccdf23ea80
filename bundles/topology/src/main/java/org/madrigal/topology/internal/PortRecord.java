package org.madrigal.topology.internal;

import org.madrigal.wire.Lid;

/** One end of a link, and what its line says of the other. A GUID or LID that the line lacks is 0. */
public record PortRecord(int line, End own, int lmc, String peerId, End peer, Rate rate) {
    /** The line that the peer would have. */
    public PortRecord mirrored(String ownId) {
        return new PortRecord(line, /* own= */ peer, 0, ownId, /* peer= */ own, rate);
    }

    boolean saysTheSameAs(PortRecord other) {
        return equals(new PortRecord(line, other.own, other.lmc, other.peerId, other.peer, other.rate));
    }

    public record End(int number, long guid, Lid lid) {}
}
