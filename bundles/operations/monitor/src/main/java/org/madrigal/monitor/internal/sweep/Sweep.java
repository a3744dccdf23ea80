package org.madrigal.monitor.internal.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.monitor.internal.counters.CounterClear;
import org.madrigal.monitor.internal.counters.CounterTotals;
import org.madrigal.monitor.internal.counters.NodeCounterRead;
import org.madrigal.monitor.internal.counters.PmaState;
import org.madrigal.monitor.internal.fabric.DiscoveredFabric;
import org.madrigal.monitor.internal.fabric.Forget;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.KnownSubnets;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.monitor.internal.requests.SequenceSender;
import org.madrigal.monitor.internal.requests.Tuning;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.runtime.internal.window.LossAwareClient;
import org.madrigal.runtime.internal.window.PacketLoss;
import org.madrigal.topology.Port;

/**
 * The requests of one sweep: discovery if it is due, the subnet managers, the counters, and clearing if that is configured. Readings
 * are added to the totals only after probes have verified the doubtful ones. If anything shows a change since the last discovery,
 * the sweep starts again with a new one. Everything here runs on the monitor's loop.
 */
public final class Sweep {
    /** The last runs to its end whatever changes, so that a fabric that never rests is still swept. */
    private static final int MOST_DISCOVERIES = 3;

    private final SweepContext context;
    private final Settings settings;
    private final CounterTotals counterTotals;
    private final Map<PortId, PmaState> agents;
    private final KnownSubnets known;
    private final Forget forget;
    private final Predicate<Port> isFlapping;
    private final Tuning tuning;
    private volatile Future<?> current = CompletableFuture.completedFuture(0);
    private volatile boolean cancelled;
    private boolean changeLeft;
    private int discoveries;
    private int requests;
    private PacketLoss loss = PacketLoss.NONE;

    public record Outcome(Survey survey, List<NodeCounterRead> reads) {}

    public Sweep(
            SweepContext context,
            Settings settings,
            CounterTotals counterTotals,
            Map<PortId, PmaState> agents,
            KnownSubnets known,
            Forget forget,
            Predicate<Port> isFlapping) {
        this.isFlapping = isFlapping;
        tuning = context.tuning(settings);
        this.context = context;
        this.settings = settings;
        this.counterTotals = counterTotals;
        this.agents = agents;
        this.known = known;
        this.forget = forget;
    }

    /** Starts with a discovery, unless it is given an earlier one's result. */
    public CompletableFuture<Outcome> run(@Nullable Survey last) {
        return (last == null ? discoverAndRead() : orStartAgain(readAgain(last))).thenCompose(this::enter);
    }

    public int requests() {
        return requests;
    }

    public PacketLoss loss() {
        return loss;
    }

    /** Whether it met a change that it did not discover: one that came after its discovery, or on a link that is known to flap. */
    public boolean leftAChange() {
        return changeLeft;
    }

    /** Sends further requests as a part of this sweep. The future completes on the monitor's loop. */
    public CompletableFuture<Void> send(List<? extends RequestSequence> sequences) {
        var client = new LossAwareClient(context.port(), true, loss);
        var sender = new SequenceSender(client, context.loop(), tuning, sequences);
        return await(sender.start(settings.discovery().window())).whenComplete((done, failure) -> {
            requests += sender.requests();
            loss = client.loss();
        });
    }

    /** Ends the requests that are under way, but not the sweep. */
    public void cancelRequests() {
        current.cancel(false);
    }

    /** Any thread may call this. */
    public void cancel() {
        cancelled = true;
        current.cancel(false);
    }

    /** Work that fails with a timeout has met a change, and all that it has yet to send could time out as well. */
    private CompletableFuture<Outcome> orStartAgain(CompletableFuture<Outcome> attempt) {
        return attempt.exceptionallyCompose(failure -> discoveries < MOST_DISCOVERIES
                        && failure.getCause() instanceof MadException mad
                        && mad.reason() == MadException.Reason.TIMED_OUT
                ? discoverAndRead()
                : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<Outcome> discoverAndRead() {
        discoveries++;
        changeLeft = false;
        return orStartAgain(tryToDiscoverAndRead());
    }

    private CompletableFuture<Outcome> tryToDiscoverAndRead() {
        DiscoveryOptions options = settings.discovery().withStopOnChange(discoveries < MOST_DISCOVERIES);
        return await(context.discovery().start(context.port(), options).result())
                .thenCompose(found -> {
                    requests += found.requests();
                    loss = loss.plus(new PacketLoss(
                            found.lostTries(),
                            Math.max(0, found.requests() - found.problems().size())));
                    Optional<KnownSubnet> earlier = known.matching(found.topology());
                    Forget forgotten = Ports.isLocalPortDown(found.topology()) ? Forget.NOTHING : forget;
                    var reach = new Reachability(new DiscoveredFabric(
                            found,
                            earlier.map(KnownSubnet::topology),
                            forgotten,
                            context.names().get(),
                            context.clock().instant()));
                    return askHidden(reach)
                            .thenCompose(done -> await(context.levels().refresh(context.port(), settings)))
                            .thenCompose(done -> {
                                var poll = new Managers.Poll(reach, earlier.flatMap(KnownSubnet::master));
                                return readAfterDiscovery(reach, poll)
                                        .thenApply(reads -> new Outcome(
                                                new Survey(reach, poll.result(), earlier, forgotten), reads));
                            });
                });
    }

    /** An SMP tells who has the LID, but also crosses links that carry nothing else. So the performance agent must answer first. */
    private CompletableFuture<Void> askHidden(Reachability reach) {
        List<RequestSequence> whoIsIt = new ArrayList<>();
        List<RequestSequence> probes = reach.nextToAsk().stream()
                .map(port -> Probe.forRecovery(
                        Probe.pmaOf(port),
                        answer -> true,
                        () -> whoIsIt.add(Probe.forRecovery(
                                Probe.atLidOf(port), answer -> Probe.isFrom(port, answer), () -> reach.heard(port)))))
                .toList();
        return probes.isEmpty()
                ? CompletableFuture.allOf()
                : send(probes).thenCompose(done -> send(whoIsIt)).thenCompose(done -> askHidden(reach));
    }

    /** Readings that turn out to be another node's are dropped. */
    private CompletableFuture<List<NodeCounterRead>> readAfterDiscovery(Reachability reach, Managers.Poll poll) {
        agents.keySet().retainAll(reach.agents().stream().map(PortId::of).collect(Collectors.toSet()));
        List<NodeCounterRead> reads = plan(reach, agent -> true);
        return send(Stream.concat(poll.requests(), watched(reads, true)).toList())
                // A manager that was busy routing gets a second chance, and a dead one is asked beside the probes.
                .thenCompose(done -> send(Stream.concat(
                                poll.requests(), verify(reads, reach, true, () -> changeLeft = true).stream())
                        .toList()))
                .thenApply(done -> reads);
    }

    private CompletableFuture<Outcome> readAgain(Survey last) {
        var poll = new Managers.Poll(last.managers());
        List<NodeCounterRead> reads =
                plan(last.reach(), agent -> agent.unanswered().isEmpty());
        return send(Stream.concat(poll.requests(), watched(reads, false)).toList())
                .thenCompose(read -> {
                    changeLeft = reads.stream().anyMatch(NodeCounterRead::fellSilent);
                    if (!poll.result().states().equals(last.managers().states())) {
                        return discoverAndRead();
                    }
                    var changed = new AtomicBoolean();
                    return send(verify(reads, last.reach(), false, () -> changed.set(true)))
                            .thenCompose(done -> changed.get()
                                    ? discoverAndRead()
                                    : CompletableFuture.completedFuture(new Outcome(last, reads)));
                });
    }

    private Stream<RequestSequence> watched(List<NodeCounterRead> reads, boolean justDiscovered) {
        return reads.stream()
                .map(read -> discoveries == MOST_DISCOVERIES || isFlapping.test(read.endPort())
                        ? read
                        : new WatchedRead(read, justDiscovered));
    }

    private List<NodeCounterRead> plan(Reachability reach, Predicate<PmaState> worthAsking) {
        List<NodeCounterRead> reads = new ArrayList<>();
        for (Port port : reach.agents()) {
            if (settings.shard().owns(port.node().guid())) {
                PmaState agent = agents.computeIfAbsent(PortId.of(port), id -> new PmaState());
                if (worthAsking.test(agent)) {
                    reads.add(new NodeCounterRead(port, agent, context.clock()));
                }
            }
        }
        return reads;
    }

    private List<RequestSequence> verify(
            List<NodeCounterRead> reads, Reachability reach, boolean justDiscovered, Runnable changed) {
        List<RequestSequence> probes = new ArrayList<>(Probes.ofLinks(
                reads, counterTotals, port -> isFlapping.test(port) ? () -> changeLeft = true : changed));
        boolean sharded = settings.shard().count() > 1;
        for (NodeCounterRead read : LidOwners.inDoubt(reads, reach.fabric().topology(), counterTotals, sharded)) {
            probes.add(read.agent().verifyOwner(read.endPort(), justDiscovered, () -> {
                read.discard();
                changed.run();
            }));
        }
        return probes;
    }

    private CompletableFuture<Outcome> enter(Outcome outcome) {
        requireCertainty();
        counterTotals.nextSweep();
        List<CounterClear> clearings = new ArrayList<>();
        outcome.reads().forEach(read -> clearings.addAll(read.enterIn(counterTotals, settings.clearCounters())));
        return send(clearings).thenApply(done -> {
            clearings.forEach(clearing -> clearing.enterIn(counterTotals));
            return outcome;
        });
    }

    private void requireCertainty() {
        if (LossAwareClient.isTooLossy(loss, settings.discovery().retries() + 1)) {
            throw new SweepFailedException(String.format(
                    Locale.ROOT,
                    "management packets are being lost: with %.0f%% of the tries unanswered, a dead node cannot be told from bad luck",
                    loss.percent()));
        }
    }

    /** Continues on the monitor's loop, whether the work succeeds or fails. */
    private <T> CompletableFuture<T> await(CompletableFuture<T> work) {
        current = work;
        if (cancelled) {
            work.cancel(false);
        }
        return work.whenCompleteAsync((result, failure) -> {}, context.loop());
    }
}
