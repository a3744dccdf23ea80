package org.madrigal.client.discovery;

import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.osgi.annotation.versioning.ProviderType;

/** Walks a fabric by directed routes, so it needs no subnet manager. It only reads. */
@ProviderType
public interface Discovery {
    /** Starts a walk from a port of an adapter or a switch, and returns at once. Any number can run side by side. */
    Walk start(MadPort port, DiscoveryOptions options);

    /** A discovery under way. Any thread may use it. */
    @ProviderType
    interface Walk {
        /**
         * Completes, never on the port's event loop, once every path has answered or timed out. It fails with a
         * {@link MadException} only if the local port does not answer, goes away or refuses a request, or
         * {@linkplain DiscoveryOptions#withStopOnChange on a change}. Cancelling it
         * cancels what is in flight, and nothing more is sent.
         */
        CompletableFuture<Discovered> result();

        /** How many nodes have answered so far. */
        int nodes();

        /** How many requests have been sent so far, retries aside. */
        int requests();
    }
}
