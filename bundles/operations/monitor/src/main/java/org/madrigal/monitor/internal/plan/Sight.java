package org.madrigal.monitor.internal.plan;

import java.util.Optional;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/** What a sweep saw at a port. */
enum Sight {
    /** A link that is up, with the nodes at both ends. */
    CABLE,
    /** No link. */
    EMPTY,
    /** A link that is or was up, but not where it leads now. */
    UNSEEN_CABLE,
    /** Nothing, since the port was not reached. */
    NOTHING;

    static Sight at(Port port) {
        if (Ports.isDown(port)) {
            return EMPTY;
        }
        if (port.peer().filter(Ports::isSeen).isPresent() && Ports.isSeen(port) && Ports.isStateKnown(port)) {
            return CABLE;
        }
        return port.isKnown() ? UNSEEN_CABLE : NOTHING;
    }

    static boolean isSeen(Node node) {
        return node.endPorts().stream().anyMatch(Ports::isSeen);
    }

    /** The far end of a cable that was seen. */
    static Optional<Port> peer(Node node, int port) {
        return node.hasPort(port) && at(node.port(port)) == CABLE
                ? node.port(port).peer()
                : Optional.empty();
    }
}
