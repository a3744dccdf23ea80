package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.internal.counters.History;
import org.madrigal.monitor.internal.counters.PmaState;
import org.madrigal.monitor.internal.counters.RecentTrouble;
import org.madrigal.monitor.internal.counters.SweptPorts;
import org.madrigal.monitor.internal.fabric.Forget;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.KnownSubnets;
import org.madrigal.monitor.internal.findings.CheckResult;
import org.madrigal.monitor.internal.findings.Fault;
import org.madrigal.monitor.internal.findings.FindingLog;
import org.madrigal.monitor.internal.inspection.CheckRun;
import org.madrigal.monitor.internal.inspection.HostedCheck;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.monitor.internal.requests.SequenceSender;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.settings.Shard;
import org.madrigal.monitor.internal.sweep.Probes;
import org.madrigal.monitor.internal.sweep.Survey;
import org.madrigal.monitor.internal.sweep.Sweep;
import org.madrigal.monitor.internal.sweep.SweepContext;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.runtime.internal.window.LossAwareClient;
import org.madrigal.runtime.internal.window.PacketLoss;
import org.madrigal.topology.Port;

/** Turns sweeps into snapshots, and holds the state that lasts between them. Only the monitor's loop uses it. */
final class Sweeper {
    /** Probes of lost links and nodes mostly time out, so they get a small window that leaves room for sweeps. */
    private static final int LOSS_PROBE_WINDOW = 16;

    private final SweepContext context;
    private final Supplier<List<HostedCheck>> checks;
    private final Store store;
    private final History history;
    private final Consumer<List<FindingEvent>> publish;
    private final Runnable changed;
    private final Map<PortId, PmaState> agents = new HashMap<>();
    /** The results that hold until the next discovery. */
    private final Map<HostedCheck, CheckResult> lasting = new WeakHashMap<>();

    private @Nullable Survey survey;
    private @Nullable Sweep sweep;
    private @Nullable CheckRun checkRun;

    private Future<?> lossProbes = CompletableFuture.completedFuture(0);

    /** {@code checks} gives those that are published, the best-ranked first. {@code changed} asks for a discovery. */
    Sweeper(
            SweepContext context,
            Supplier<List<HostedCheck>> checks,
            Store store,
            History history,
            Consumer<List<FindingEvent>> publish,
            Runnable changed) {
        this.changed = changed;
        this.context = context;
        this.checks = checks;
        this.store = store;
        this.history = history;
        this.publish = publish;
    }

    /** Forgetting needs {@code discover}. */
    CompletableFuture<SweepSnapshot> sweep(
            Settings settings, boolean discover, Depth depth, boolean background, Forget forget) {
        long start = context.loop().nanoTime();
        boolean fresh = survey != null
                && !discover
                && Duration.between(survey.fabric().time(), context.clock().instant())
                                .abs()
                                .compareTo(settings.discoveryInterval())
                        < 0;
        var started = new Sweep(
                context, settings, store.totals().counterTotals(), agents, store.subnets(), forget, this::isFlapping);
        sweep = started;
        return started.run(fresh ? survey : null).thenCompose(outcome -> {
            SweepFacts facts = gather(outcome, settings, depth, background, started);
            return runChecks(facts, settings, started).thenApply(results -> {
                List<Finding> findings = conclude(facts, results, settings);
                Duration duration = Duration.ofNanos(context.loop().nanoTime() - start);
                return SweepSnapshot.of(facts, duration, started.requests(), findings, results);
            });
        });
    }

    /** Probes the links that are down and the nodes that are silent. No sweep waits for this. */
    void probeLosses(Settings settings) {
        if (survey != null && lossProbes.isDone()) {
            List<RequestSequence> probes = Probes.ofLosses(survey, agents.values(), changed);
            var client = new LossAwareClient(context.port(), false, PacketLoss.NONE);
            lossProbes = new SequenceSender(client, context.loop(), context.tuning(settings), probes)
                    .start(Math.min(LOSS_PROBE_WINDOW, settings.discovery().window()));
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

    private SweepFacts gather(Sweep.Outcome outcome, Settings settings, Depth depth, boolean background, Sweep sent) {
        Survey seen = outcome.survey();
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        Survey before = survey;
        if (!seen.equals(survey)) {
            lasting.clear();
        }
        KnownSubnets subnets = seen.equals(survey) ? store.subnets() : remember(seen, now.minus(settings.keep()), now);
        survey = seen;
        if (sent.leftAChange() || seen.reach().hasUnaskedSwitch()) {
            changed.run();
        }
        var statuses =
                new SweptPorts(seen.reach(), settings.shard(), store.totals().counterTotals(), outcome.reads());
        RecentTrouble recent = RecentTrouble.count(
                statuses, store.totals(), port -> wasDown(port, before, settings.shard()), settings.thresholds(), now);
        return new SweepFacts(
                context.port(),
                depth,
                background,
                now,
                settings.shard(),
                seen,
                subnets,
                statuses,
                store.plan(),
                recent,
                withoutCounters(seen),
                sent.loss());
    }

    /** Takes in a discovery. Nothing else drops a total. */
    private KnownSubnets remember(Survey seen, Instant oldest, Instant now) {
        store.totals().counterTotals().prune(seen.topology(), oldest, seen.forgotten()::dropsTotalsOf);
        KnownSubnet present = seen.earlier()
                .orElseGet(() -> KnownSubnet.first(seen.topology(), now))
                .then(seen.topology(), seen.managers().masters(), now);
        return (seen.forgotten().all() ? KnownSubnets.NONE : store.subnets()).enter(present, seen.earlier(), oldest);
    }

    /** One after another, so that together they keep to the window and the rate. */
    private CompletableFuture<List<CheckResult>> runChecks(SweepFacts facts, Settings settings, Sweep sender) {
        Map<String, HostedCheck> byKind = new LinkedHashMap<>();
        checks.get().forEach(check -> byKind.putIfAbsent(check.rule().kind(), check));
        Map<String, List<Fault>> standing = store.findingLog().standing();
        List<CheckResult> results = new ArrayList<>();
        CompletableFuture<?> earlier = CompletableFuture.completedFuture(0);
        for (HostedCheck check : byKind.values()) {
            earlier = earlier.thenCompose(done -> {
                if (lasting.containsKey(check)) {
                    return CompletableFuture.completedFuture(lasting.get(check)).thenAccept(results::add);
                }
                var run = new CheckRun(
                        check,
                        context.loop(),
                        sender,
                        settings,
                        facts,
                        standing.getOrDefault(check.rule().kind(), List.of()));
                checkRun = run;
                return run.start().thenAccept(result -> {
                    results.add(result);
                    if (result.holdsUntilDiscovery()) {
                        lasting.put(check, result);
                    }
                });
            });
        }
        return earlier.thenApply(done -> results);
    }

    /** Saves before it publishes, so that a crash loses no total that was shown. */
    private List<Finding> conclude(SweepFacts facts, List<CheckResult> results, Settings settings) {
        sweep = null;
        checkRun = null;
        FindingLog findingLog = store.findingLog();
        Set<Fault.Key> unseen = findingLog.unseen();
        List<FindingEvent> events =
                findingLog.update(results, facts.subnets()::isElsewhere, facts.now(), settings.events());
        store.saveSweep(facts.subnets(), !events.isEmpty() || !unseen.equals(findingLog.unseen()));
        history.add(facts.now(), facts.statuses(), settings.history());
        publish.accept(events);
        return findingLog.findings();
    }

    /** The finding of a cable is in one shard, and its ports may be in two. */
    private boolean wasDown(Port port, @Nullable Survey before, Shard shard) {
        Port leading = Ports.leadingEnd(port);
        if (store.findingLog().isOpen(Finding.Kind.LINK_DOWN, leading)) {
            return true;
        }
        return before == null
                ? Ports.isDown(port) && !shard.owns(leading.node().guid())
                : PortId.of(port).in(before.topology()).filter(Ports::isDown).isPresent();
    }

    private boolean isFlapping(Port port) {
        return store.findingLog().isOpen(Finding.Kind.LINK_FLAPPING, Ports.leadingEnd(port));
    }

    /** A host on a flapping link is often away, and whether further planes have counters of their own is not known. */
    private Map<Port, String> withoutCounters(Survey seen) {
        Map<Port, String> causes = new LinkedHashMap<>();
        agents.forEach((id, agent) -> agent.problem()
                .ifPresent(cause -> id.in(seen.topology())
                        .filter(port -> !isFlapping(port) && !Ports.isFurtherPlane(port))
                        .ifPresent(port -> causes.put(port, cause))));
        return causes;
    }
}
