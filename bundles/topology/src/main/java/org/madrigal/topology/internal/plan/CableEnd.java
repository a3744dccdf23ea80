package org.madrigal.topology.internal.plan;

import java.util.Optional;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/**
 * An end of a planned cable. Its texts are those of a file: escape them for wherever they go.
 *
 * @param name of a switch, of a host, or of one adapter
 * @param rack empty if the plan has none, as is the unit
 */
public record CableEnd(String name, Role role, PortLabel port, Optional<Guid> guid, String rack, String unit) {
    /** What the name stands for. It decides what a port's number means. */
    public enum Role {
        /** The fabric will tell. */
        UNKNOWN,
        SWITCH,
        /** A number counts its adapters. */
        HOST,
        /** A number counts the ports of this one adapter. */
        ADAPTER
    }

    static CableEnd of(Port port) {
        Node node = port.node();
        return new CableEnd(
                node.name().strip(),
                node.isSwitch() ? Role.SWITCH : Role.ADAPTER,
                PortLabel.of(port.number()),
                Optional.of(node.guid()),
                "",
                "");
    }

    public CableEnd with(PortLabel other) {
        return new CableEnd(name, role, other, guid, rack, unit);
    }

    public CableEnd in(String otherRack, String otherUnit) {
        return new CableEnd(name, role, port, guid, otherRack, otherUnit);
    }
}
