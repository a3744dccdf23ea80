package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Topology;

/** Turns sweeps into snapshots, and holds the state that lasts between them. Only the monitor's loop uses it. */
final class Sweeper {
    /** Probes of lost links and nodes mostly time out, so they get a small window that leaves room for sweeps. */
    private static final int LOSS_PROBE_WINDOW = 16;

    private final Sweep.Context context;
    private final Store store;
    private final History history;
    private final Consumer<List<FindingEvent>> changes;
    private final Map<PortId, PmaState> agents = new HashMap<>();

    private @Nullable DiscoveredFabric discovered;
    private @Nullable Sweep sweep;
    private Future<?> lossProbes = CompletableFuture.completedFuture(0);

    Sweeper(Sweep.Context context, Store store, History history, Consumer<List<FindingEvent>> changes) {
        this.context = context;
        this.store = store;
        this.history = history;
        this.changes = changes;
    }

    /** With {@code forget}, which needs {@code discover}, what is missing is dropped. */
    CompletableFuture<Snapshot> sweep(Settings settings, boolean discover, boolean forget) {
        long start = context.loop().nanoTime();
        boolean fresh = discovered != null
                && !discover
                && Duration.between(discovered.time(), context.clock().instant())
                                .abs()
                                .compareTo(settings.discoveryInterval())
                        < 0;
        var started =
                new Sweep(context, settings, store.totals().counterTotals(), agents, forget ? null : store.fabric());
        sweep = started;
        return started.run(fresh ? discovered : null)
                .thenApply(outcome -> evaluate(outcome, settings, start, started.requests()));
    }

    /** Probes the links that are down and the nodes that are silent. No sweep waits for this. */
    void probeLosses(Settings settings, Runnable recovered) {
        if (discovered != null && lossProbes.isDone()) {
            List<RequestSequence> probes = Probes.ofLosses(discovered, agents.values(), recovered);
            int window = Math.min(LOSS_PROBE_WINDOW, settings.discovery().window());
            lossProbes = new SequenceSender(context.port(), context.loop(), settings, probes).start(window);
        }
    }

    void cancel() {
        lossProbes.cancel(false);
        if (sweep != null) {
            sweep.cancel();
        }
    }

    private Snapshot evaluate(Sweep.Outcome outcome, Settings settings, long start, int requests) {
        DiscoveredFabric seen = outcome.discovered();
        discovered = seen;
        sweep = null;
        Topology topology = seen.topology();
        FindingLog findingLog = store.findingLog();
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        var statuses = new SweptPorts(topology, settings.shard(), store.totals().counterTotals(), outcome.reads());

        var findings = new Findings(settings.shard(), now);
        LinkChecks.run(seen, findings);
        NodeChecks.run(seen, agents, findings);
        new CounterChecks(settings, store.totals(), findingLog, findings).run(topology, statuses);
        store.plan().ifPresent(plan -> PlanCheck.run(plan, topology, findings));
        List<FindingEvent> events = findingLog.update(findings, settings.events());

        // Save before publishing, so that a crash loses no total that was shown.
        store.saveSweep(topology, !events.isEmpty());
        history.add(now, statuses, settings.history());
        changes.accept(events);
        Duration duration = Duration.ofNanos(context.loop().nanoTime() - start);
        return new SweepSnapshot(now, duration, requests, seen, statuses, findingLog.findings());
    }
}
