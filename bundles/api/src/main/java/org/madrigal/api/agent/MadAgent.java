package org.madrigal.api.agent;

import java.util.Optional;
import org.madrigal.wire.Payload;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Answers requests. Publishing the service makes its claims, and withdrawing it ends them. Where claims overlap, the
 * highest {@code service.ranking} wins, then the oldest service. {@link Serves} has the other properties.
 *
 * <p>An agent is called on one thread of its own, behind a queue of 4,096 requests; further ones are answered with
 * Busy. One that declares itself non-blocking is called on the event loop of each port that it serves, and so on
 * several threads at once where it serves several devices. Withdrawing an agent waits for the request that it is in,
 * and interrupts it after 3 s.
 *
 * <p>A Set or Delete that its sender repeats is answered from the first one's reply, and does not reach the agent again.
 */
@ConsumerType
@FunctionalInterface
public interface MadAgent {
    /** What the agent claims, and the handler for each claim. Asked when the agent is published, and must not change. */
    Routes routes();

    /**
     * The state for this agent's successor, asked for after its last request has been handled. It is bytes so that the
     * two share no class: put a version in it. More than 16 MiB is dropped, as is what no successor takes within about
     * a minute.
     */
    default Optional<Payload> handOver() {
        return Optional.empty();
    }

    /**
     * Takes the predecessor's state, before the first request that follows. Not called where there is none. If it throws,
     * this version never serves. An agent gets its own state back here when its successor fails in that way.
     */
    default void takeOver(Payload state) {}
}
