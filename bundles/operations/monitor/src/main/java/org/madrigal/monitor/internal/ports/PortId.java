package org.madrigal.monitor.internal.ports;

import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/** A port, whatever its LID and name and whichever topology it is in. */
public record PortId(Guid node, int number) {
    public static PortId of(Port port) {
        return new PortId(port.node().guid(), port.number());
    }

    public static PortId of(End end) {
        return new PortId(end.node(), end.port());
    }

    public Optional<Port> in(Topology topology) {
        return topology.node(node).filter(found -> found.hasPort(number)).map(found -> found.port(number));
    }
}
