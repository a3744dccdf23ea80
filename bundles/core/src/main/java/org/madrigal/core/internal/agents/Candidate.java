package org.madrigal.core.internal.agents;

import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.Routes;
import org.madrigal.core.internal.hosting.PortFilter;
import org.madrigal.core.internal.hosting.Rank;

/** An entry of the dispatch table. */
public sealed interface Candidate {
    Claim claim();

    Rank rank();

    PortFilter ports();

    /** An agent that serves the claim. */
    record Route(Claim claim, Rank rank, PortFilter ports, HostedAgent agent, Routes.Handler handler)
            implements Candidate {}

    /** A place kept for an agent's successor. It holds nothing of the old agent, whose classes must be collectable. */
    record Vacancy(Claim claim, Rank rank, PortFilter ports, long until) implements Candidate {}
}
