package org.madrigal.client.discovery;

import java.util.Optional;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;

/**
 * Something that a discovery met and went past.
 *
 * @param route where it was met
 * @param message one line that names the route and the cause
 * @param node for a duplicate GUID, what the node at the route answered
 */
public record Problem(Kind kind, DirectedRoute route, String message, Optional<NodeInfo> node) {
    /** Later releases may add some. */
    public enum Kind {
        /** No try was answered. A node with an M_Key other than the one given is silent too. */
        SILENT,
        /** The answer had a bad status, or made no sense. */
        BAD_ANSWER,
        /** A link leads further than the 63 hops of a directed route. */
        TOO_FAR,
        /** Two nodes have one GUID. The topology holds the first. */
        DUPLICATE_GUID,
        /** A cable was replugged during the walk. The topology holds its new place. */
        CABLE_MOVED
    }
}
