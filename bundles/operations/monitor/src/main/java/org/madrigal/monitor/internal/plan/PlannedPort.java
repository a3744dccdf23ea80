package org.madrigal.monitor.internal.plan;

import java.util.Objects;
import java.util.Optional;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.PortLabel;

/** An end of a planned cable, once it is known which node and number its name and label mean. */
record PlannedPort(PlannedNode node, PortLabel label, PlannedNode farNode, int farNumber, Cable cable) {
    int number() {
        return label.number();
    }

    PlannedPort far() {
        return Objects.requireNonNull(farNode.ports().get(farNumber));
    }

    /** The fabric's port, if that has the node and the node has the port. */
    Optional<Port> actual() {
        return node.match().filter(match -> match.hasPort(number())).map(match -> match.port(number()));
    }

    PlannedPort with(Cable other) {
        return new PlannedPort(node, label, farNode, farNumber, other);
    }
}
