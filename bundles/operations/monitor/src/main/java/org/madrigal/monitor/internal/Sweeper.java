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

/** Turns sweeps into snapshots, and holds what lasts from one to the next. It is used on the scheduler alone. */
final class Sweeper {
    /** Probes of what is lost mostly time out, and must leave the port's windows to the sweeps. */
    private static final int LOOKOUT_WINDOW = 16;

    private final Sweep.Surroundings around;
    private final Store store;
    private final History history;
    private final Consumer<List<FindingEvent>> changes;
    private final Map<PortId, Agent> agents = new HashMap<>();

    private @Nullable Survey survey;
    private @Nullable Sweep sweep;
    private Future<?> lookout = CompletableFuture.completedFuture(0);

    Sweeper(Sweep.Surroundings around, Store store, History history, Consumer<List<FindingEvent>> changes) {
        this.around = around;
        this.store = store;
        this.history = history;
        this.changes = changes;
    }

    /** With {@code forget}, which needs {@code discover}, what is missing is dropped. */
    CompletableFuture<Snapshot> sweep(Settings settings, boolean discover, boolean forget) {
        Scheduler clock = around.scheduler();
        long start = clock.nanoTime();
        boolean fresh = survey != null
                && !discover
                && Duration.between(survey.time(), clock.instant()).abs().compareTo(settings.discoveryInterval()) < 0;
        var started = new Sweep(around, settings, store.totals().ledger(), agents, forget ? null : store.fabric());
        sweep = started;
        return started.run(fresh ? survey : null)
                .thenApply(outcome -> evaluate(outcome, settings, start, started.requests()));
    }

    /** Asks after what is down or silent. No sweep waits for this. */
    void lookOut(Settings settings, Runnable recovered) {
        if (survey != null && lookout.isDone()) {
            List<Errand> probes = Probes.ofLosses(survey, agents.values(), recovered);
            int window = Math.min(LOOKOUT_WINDOW, settings.discovery().window());
            lookout = Errands.run(around.port(), around.scheduler(), settings, window, probes);
        }
    }

    void cancel() {
        lookout.cancel(false);
        if (sweep != null) {
            sweep.cancel();
        }
    }

    private Snapshot evaluate(Sweep.Outcome outcome, Settings settings, long start, int requests) {
        Survey seen = outcome.survey();
        survey = seen;
        sweep = null;
        Topology topology = seen.topology();
        Journal journal = store.journal();
        Instant now = around.scheduler().instant().truncatedTo(ChronoUnit.MILLIS);
        var statuses = new SweptPorts(topology, settings.shard(), store.totals().ledger(), outcome.visits());

        var findings = new Findings(settings.shard(), now);
        LinkChecks.run(seen, findings);
        NodeChecks.run(seen, agents, findings);
        new CounterChecks(settings, store.totals(), journal, findings).run(topology, statuses);
        store.plan().ifPresent(plan -> PlanCheck.run(plan, topology, findings));
        List<FindingEvent> events = journal.update(findings, settings.events());

        // Before anybody sees it, so that no total that was shown is lost in a crash.
        store.saveSweep(topology, !events.isEmpty());
        history.add(now, statuses, settings.history());
        changes.accept(events);
        Duration duration = Duration.ofNanos(around.scheduler().nanoTime() - start);
        return new SweepSnapshot(now, duration, requests, seen, statuses, journal.findings());
    }
}
