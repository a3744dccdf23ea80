package org.madrigal.core.internal.agents;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.hosting.Publication;

record AgentSnapshot(
        Publication publication,
        State state,
        List<Claim> claims,
        Map<Claim, String> shadowed,
        boolean nonBlocking,
        long handled,
        long failed,
        long refused,
        int queued,
        Optional<String> problem)
        implements AgentReport {

    @Override
    public String name() {
        return publication.name();
    }

    @Override
    public String bundle() {
        return publication.bundle();
    }

    @Override
    public int ranking() {
        return publication.rank().ranking();
    }

    @Override
    public String ports() {
        return publication.ports().text();
    }
}
