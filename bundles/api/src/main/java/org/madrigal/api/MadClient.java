package org.madrigal.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Posts sends under the caller's own ids, as clients of Linux's ib_mad do. Most code wants {@link MadPort#send}.
 *
 * <p>A response keeps the transaction ID that it was built with. A request with timeout zero is not tracked, and keeps
 * the lower 32 bits of its ID. Every other request gets an ID from the core.
 *
 * <p>No method blocks, and any thread may call them, also from inside a completion. Completions come on the thread
 * where the futures of its {@link MadPort} complete, and need not be in the order of posting.
 */
@ProviderType
public interface MadClient extends AutoCloseable {
    /** The limits of the client's queue pair; empty if the port has none of that type, or its device is away. */
    Optional<QpLimits> limits();

    /**
     * Posts sends in order, up to the first that is refused. Each posted one completes exactly once. A send is refused
     * if it is malformed or of the other queue pair, its id is outstanding, the port is down, the client is closed or
     * its bundle has too many outstanding.
     */
    Posted post(List<Send> chain);

    /** Ends a send as cancelled, unless it completes first. False if the id is not outstanding. */
    boolean cancel(long id);

    /**
     * Restarts a send's timer with a new timeout, which later tries use too. False if the id is not outstanding.
     *
     * @throws IllegalArgumentException unless the timeout is above zero
     */
    boolean reschedule(long id, Duration timeout);

    /**
     * Asks for the responses that match no outstanding send: those to this client's untracked requests, and late ones.
     * The response to a cancelled send is never among them. Up to 4,096 wait for the consumer, and further ones are
     * dropped.
     *
     * @throws UnsupportedOperationException if such responses are dropped beneath the driver, as Linux drops them
     * @throws IllegalStateException if the device is away, or has no queue pair of this type
     */
    void receiveUnmatched(Consumer<Received> responses);

    /**
     * Completes every outstanding send as flushed, and refuses further ones. Those completions can come after this has
     * returned.
     */
    @Override
    void close();

    /** A request under an id that none of the client's outstanding sends has. */
    record Send(long id, Request<?> request) {}

    /**
     * What became of a chain.
     *
     * @param count how many were posted, and so the index of the first that was not
     * @param refusal why that one was refused
     */
    record Posted(int count, Optional<MadException> refusal) {}
}
