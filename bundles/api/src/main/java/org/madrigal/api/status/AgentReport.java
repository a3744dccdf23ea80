package org.madrigal.api.status;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.api.agent.Claim;
import org.osgi.annotation.versioning.ProviderType;

/** A published agent. */
@ProviderType
public interface AgentReport {
    String name();

    /** The symbolic name and version of its bundle. */
    String bundle();

    int ranking();

    /** Its port filter; empty for every port. */
    String ports();

    State state();

    List<Claim> claims();

    /**
     * The claims that another agent gets first on all of this one's ports and has never declined, each with that agent's
     * name.
     */
    Map<Claim, String> shadowed();

    /** Whether it runs on the event loop. One that broke its promise not to block no longer does. */
    boolean nonBlocking();

    /** Requests given to it since it was published. */
    long handled();

    /** Requests whose handler threw. */
    long failed();

    /** Requests that found its queue full, and sends of its own that were past its limit. */
    long refused();

    /** Requests that wait for its thread. */
    int queued();

    /** The latest thing that went wrong, in one line. */
    Optional<String> problem();

    /** What an agent is doing. */
    enum State {
        SERVING,
        /** A version of it with a higher ranking is serving. */
        STANDBY,
        /** It has been inside one request for over a second. */
        BLOCKED,
        /** Its routes or its port filter are wrong, so it serves nothing. */
        BROKEN
    }
}
