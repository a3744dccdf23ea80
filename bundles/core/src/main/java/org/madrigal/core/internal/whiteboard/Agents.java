package org.madrigal.core.internal.whiteboard;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.status.AgentReport;

/** Every published agent, and the dispatch table that follows from them. No agent's code runs under its lock. */
public final class Agents {
    private final Grace grace;
    private final Runnable onChange;
    private final Map<String, Lineage> lineages = new HashMap<>();
    private volatile DispatchTable table = new DispatchTable(Stream.empty());

    Agents(Grace grace, Runnable onChange) {
        this.grace = grace;
        this.onChange = onChange;
    }

    public DispatchTable table() {
        return table;
    }

    /** Gives what withdraws the agent again, which returns once the agent is no longer being called. */
    Runnable add(HostedAgent agent) {
        Lineage lineage = enter(agent);
        lineage.settle();
        return () -> lineage.remove(agent);
    }

    public synchronized List<AgentReport> report() {
        return lineages.values().stream()
                .flatMap(lineage -> lineage.versions().stream())
                .sorted(Comparator.comparing(agent -> agent.publication().rank()))
                .map(agent -> agent.report(shadowedClaims(agent)))
                .toList();
    }

    private synchronized Lineage enter(HostedAgent agent) {
        lineages.values().removeIf(Lineage::isOver);
        Lineage lineage =
                lineages.computeIfAbsent(agent.publication().identity(), unused -> new Lineage(grace, this::republish));
        lineage.add(agent);
        return lineage;
    }

    private void republish() {
        synchronized (this) {
            table = new DispatchTable(lineages.values().stream().flatMap(lineage -> lineage.candidates().stream()));
        }
        onChange.run();
    }

    private Map<Claim, String> shadowedClaims(HostedAgent agent) {
        Publication about = agent.publication();
        List<Candidate.Route> ahead = table.routes()
                .filter(route -> route.rank().compareTo(about.rank()) < 0)
                .filter(route -> !route.agent().declines())
                .filter(route -> route.ports().selectsAll()
                        || route.ports().text().equals(about.ports().text()))
                .toList();
        Map<Claim, String> shadowed = new LinkedHashMap<>();
        for (Claim claim : agent.handlers().keySet()) {
            ahead.stream()
                    .filter(route -> route.claim().covers(claim))
                    .findFirst()
                    .ifPresent(route ->
                            shadowed.put(claim, route.agent().publication().name()));
        }
        return shadowed;
    }
}
