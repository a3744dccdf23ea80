package org.madrigal.web.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.status.AgentReport;

record AgentJson(
        String name,
        String bundle,
        int ranking,
        String state,
        List<String> classes,
        long handled,
        long failed,
        long refused,
        @Nullable String problem) {

    static AgentJson of(AgentReport agent) {
        return new AgentJson(
                agent.name(),
                agent.bundle(),
                agent.ranking(),
                Values.word(agent.state()),
                agent.claims().stream()
                        .map(claim -> claim.madClass().toString())
                        .distinct()
                        .toList(),
                agent.handled(),
                agent.failed(),
                agent.refused(),
                agent.problem().orElse(null));
    }
}
