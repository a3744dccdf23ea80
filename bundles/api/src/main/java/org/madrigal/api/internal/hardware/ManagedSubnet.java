package org.madrigal.api.internal.hardware;

import java.util.Optional;
import org.madrigal.wire.Guid;

/**
 * An embedded fabric that does a subnet manager's work itself, as the agent that speaks for that manager sees it.
 * A fabric opened with {@code sm=none} does not offer it. Any thread may call it.
 */
public interface ManagedSubnet {
    /** The port that all others know as their SM. Empty once a real subnet manager has written a forwarding table. */
    Optional<NodeHardware> manager();

    /** Rises at each failover. */
    int generation();

    /** Changes when a link goes up or down, or a port gets another LID. */
    long version();

    /** The fabric's clock. */
    long nanoTime();

    /** The far end of a port's link. Empty if the link is down, or the node has no such port. */
    Optional<LinkEnd> peer(NodeHardware node, int port);

    /** Has a port's clients renew their joins and subscriptions. */
    void askToReregister(NodeHardware port);

    /**
     * Moves the manager to a node. To the node that has it, this is a restart.
     *
     * @throws IllegalArgumentException if there is no such node, or none of its links is up
     * @throws IllegalStateException if a real subnet manager has taken over
     */
    void failOver(Guid node);

    /** Moves the manager to the next adapter that has a link up, or restarts it if there is no other. */
    void failOver();

    /** One end of a link. The node is seen from the port that has this end's LID. */
    record LinkEnd(NodeHardware node, int port) {}
}
