package org.madrigal.client.sa;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadException;
import org.madrigal.wire.Attribute;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A membership, service or subscription that the client keeps in force until it is released. It waits for an SA that is
 * away, and is renewed after a failover or restart. It ends by itself if its port is no longer configured. Any thread
 * may use it, and no method blocks.
 */
@ProviderType
public interface Hold<A extends Attribute<A>> extends AutoCloseable {
    /**
     * Completes with the SA's record when the SA first accepts. If it refuses instead, this fails with a {@link
     * MadException} and the hold ends. It is cancelled if the hold is released before either.
     */
    CompletableFuture<A> granted();

    /** The SA's latest record, whose MLID a failover can change. Empty while the hold is not known to be in force. */
    Optional<A> current();

    /** Ends the hold. The future completes once the SA has let go, or at once if others still hold the same. */
    CompletableFuture<Void> release();

    /** Releases, and does not wait. */
    @Override
    void close();
}
