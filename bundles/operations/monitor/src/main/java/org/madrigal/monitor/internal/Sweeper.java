package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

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
    private @Nullable CheckRun checkRun;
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
                .thenCompose(outcome -> evaluate(outcome, settings, start, started.requests()));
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
        if (checkRun != null) {
            checkRun.cancel();
        }
    }

    private CompletableFuture<Snapshot> evaluate(Sweep.Outcome outcome, Settings settings, long start, int sent) {
        DiscoveredFabric seen = outcome.discovered();
        discovered = seen;
        sweep = null;
        FindingLog findingLog = store.findingLog();
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        var statuses =
                new SweptPorts(seen.topology(), settings.shard(), store.totals().counterTotals(), outcome.reads());
        RecentTrouble recent = RecentTrouble.count(statuses, store.totals(), findingLog, settings.thresholds(), now);
        var facts = new SweepFacts(now, settings.shard(), seen, statuses, store.plan(), recent, withoutCounters(seen));

        var requests = new AtomicInteger(sent);
        return runChecks(facts, settings, requests).thenApply(results -> {
            List<FindingEvent> events = findingLog.update(results, now, settings.events());
            // Save before publishing, so that a crash loses no total that was shown.
            store.saveSweep(seen.topology(), !events.isEmpty());
            history.add(now, statuses, settings.history());
            changes.accept(events);
            Duration duration = Duration.ofNanos(context.loop().nanoTime() - start);
            return SweepSnapshot.of(facts, duration, requests.get(), findingLog.findings(), results);
        });
    }

    /** One after another, so that together they keep to the window and the rate. */
    private CompletableFuture<List<CheckResult>> runChecks(
            SweepFacts facts, Settings settings, AtomicInteger requests) {
        Map<String, HostedCheck> byKind = new LinkedHashMap<>();
        context.checks().get().forEach(check -> byKind.putIfAbsent(check.rule().kind(), check));
        List<CheckResult> results = new ArrayList<>();
        CompletableFuture<?> earlier = CompletableFuture.completedFuture(0);
        for (HostedCheck check : byKind.values()) {
            earlier = earlier.thenCompose(done -> {
                var run = new CheckRun(check, context, settings, facts);
                checkRun = run;
                return run.start().thenAccept(result -> {
                    checkRun = null;
                    requests.addAndGet(run.requests());
                    results.add(result);
                });
            });
        }
        return earlier.thenApply(done -> results);
    }

    private Map<Port, String> withoutCounters(DiscoveredFabric seen) {
        Map<Port, String> causes = new LinkedHashMap<>();
        for (Port port : seen.agents()) {
            PmaState agent = agents.get(PortId.of(port));
            if (agent != null && agent.failure != null && Ports.isSeen(port)) {
                causes.put(port, String.valueOf(agent.failure.getMessage()));
            }
        }
        return causes;
    }
}
