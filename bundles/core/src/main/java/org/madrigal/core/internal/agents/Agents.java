package org.madrigal.core.internal.agents;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.Scheduler;

/** Every published agent, and the dispatch table that follows from them. No agent's code runs under its lock. */
public final class Agents implements Upgrades {
    private final Scheduler scheduler;
    private final Grace grace;
    private final Runnable onChange;
    private final List<AgentVersions> agents = new ArrayList<>();
    private final List<BundleUpgrade> upgrades = new ArrayList<>();
    private volatile DispatchTable table = new DispatchTable(Stream.empty());

    /** The last argument is run after each change of the table. */
    public Agents(Scheduler scheduler, Grace grace, Runnable onChange) {
        this.scheduler = scheduler;
        this.grace = grace;
        this.onChange = onChange;
    }

    public DispatchTable table() {
        return table;
    }

    /** Returns the action that withdraws the agent again. That returns once the agent is no longer being called. */
    public Runnable add(MadAgent agent, Publication about, Owner owner) {
        var version = new HostedAgent(agent, about, owner, scheduler, grace);
        AgentVersions versions = enter(version);
        versions.settle();
        return () -> versions.remove(version);
    }

    @Override
    public synchronized Upgrade begin(long oldBundleId, long newBundleId) {
        var upgrade = new BundleUpgrade(oldBundleId, newBundleId, this::all, this::forget);
        upgrades.add(upgrade);
        return upgrade;
    }

    public synchronized List<AgentReport> report() {
        return agents.stream()
                .flatMap(agent -> agent.versions().stream())
                .sorted(Comparator.comparing(version -> version.publication().rank()))
                .map(version -> version.report(shadowedClaims(version)))
                .toList();
    }

    private synchronized List<AgentVersions> all() {
        return List.copyOf(agents);
    }

    private synchronized void forget(BundleUpgrade upgrade) {
        upgrades.remove(upgrade);
    }

    private synchronized AgentVersions enter(HostedAgent version) {
        Publication about = version.publication();
        version.setEligible(upgrades.stream().noneMatch(upgrade -> upgrade.brings(about)));
        agents.removeIf(AgentVersions::isOver);
        AgentVersions versions = agents.stream()
                .filter(agent -> agent.publications().stream()
                        .anyMatch(other -> other.identity().equals(about.identity())))
                .findFirst()
                .or(() -> agents.stream()
                        .filter(agent -> movesToOtherPorts(agent, about))
                        .findFirst())
                .orElseGet(() -> newAgent(about));
        versions.add(version);
        return versions;
    }

    /** A component that comes back with another port filter, through its settings or an upgrade, is the same agent. */
    private boolean movesToOtherPorts(AgentVersions agent, Publication next) {
        return agent.publications().stream()
                .allMatch(old -> old.component().equals(next.component())
                        && (agent.versions().isEmpty()
                                || upgrades.stream()
                                        .anyMatch(upgrade -> upgrade.replaces(old) && upgrade.brings(next))));
    }

    private AgentVersions newAgent(Publication first) {
        var versions = new AgentVersions(first, scheduler.clock(), grace, this::republish);
        agents.add(versions);
        return versions;
    }

    private void republish() {
        synchronized (this) {
            table = new DispatchTable(agents.stream().flatMap(agent -> agent.candidates().stream()));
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
