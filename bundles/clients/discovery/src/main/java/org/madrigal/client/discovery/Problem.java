package org.madrigal.client.discovery;

import java.util.Optional;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;
import org.osgi.annotation.versioning.ProviderType;

/** Something that a discovery met and went past. Immutable. */
@ProviderType
public interface Problem {
    Kind kind();

    /** Where it was met. */
    DirectedRoute route();

    /** One line that names the route and the cause. It can hold text from the fabric. */
    String message();

    /** For a duplicate GUID, what the node at the route answered. */
    Optional<NodeInfo> node();

    /** Later releases may add some. */
    enum Kind {
        /** No try was answered. A node with an M_Key other than the one given is silent too. */
        SILENT,
        /** The answer had a bad status, or made no sense. */
        BAD_ANSWER,
        /** A link leads further than the 63 hops of a directed route. */
        TOO_FAR,
        /** Two nodes have one GUID. The topology holds the first. */
        DUPLICATE_GUID,
        /** A cable was replugged during the walk. The topology holds its new place. */
        CABLE_MOVED,
        /** The local port has a further plane, which the walk did not enter. */
        OTHER_PLANE
    }
}
