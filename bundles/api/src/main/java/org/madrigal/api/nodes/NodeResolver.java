package org.madrigal.api.nodes;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadPort;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Printable;
import org.osgi.annotation.versioning.ProviderType;

/** Finds nodes on the fabric behind a port, by the names that the console takes. The discovery bundle publishes it. */
@ProviderType
public interface NodeResolver {
    /**
     * The nodes that a text means: by name, short name, host name, the node name map, GUID, LID or directed route.
     * A host with several adapters is all of them.
     * It discovers the fabric, and cancelling the future ends that. If no node fits, the future fails with an
     * {@link IllegalArgumentException} that suggests names.
     */
    CompletableFuture<List<Match>> resolve(MadPort port, String text);

    /** The same for a text that must mean one node. If several fit, the exception lists them. */
    CompletableFuture<Match> resolveOne(MadPort port, String text);

    /** The names from the port's last discovery, or from a new one, as words that a console leaves alone. */
    CompletableFuture<List<String>> names(MadPort port);

    /** A node, with the addresses of the port that the text names, or else of its first linked one. */
    @ProviderType
    interface Match {
        Guid guid();

        /** It comes from the fabric, so pass it through {@link Printable} for a terminal. */
        String name();

        /** {@link Lid#UNASSIGNED} before a subnet manager has run. */
        Lid lid();

        DirectedRoute route();
    }
}
