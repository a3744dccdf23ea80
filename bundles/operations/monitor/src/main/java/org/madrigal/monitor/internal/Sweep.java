package org.madrigal.monitor.internal;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.pm.PmCapabilities;

/**
 * The requests of one sweep: discovery if it is due, the counters, and clearing if that is configured. Readings taken
 * without a discovery are added to the totals only after probes have verified the doubtful ones. If a probe finds a
 * change, the sweep starts again with a discovery. Everything here runs on the monitor's loop.
 */
final class Sweep {
    private final Context context;
    private final Settings settings;
    private final CounterTotals counterTotals;
    private final Map<PortId, PmaState> agents;
    private final @Nullable Topology known;

    private volatile Future<?> current = CompletableFuture.completedFuture(0);
    private volatile boolean cancelled;
    private int requests;

    /**
     * What a subnet is swept with.
     *
     * @param loop the monitor's own loop for this subnet, where sweeps are timed and evaluated
     * @param clock gives the time of day for readings and findings
     * @param checks gives those that are published, the best-ranked first
     */
    record Context(
            MadPort port,
            Discovery discovery,
            EventLoop loop,
            InstantSource clock,
            Supplier<List<HostedCheck>> checks) {}

    record Outcome(DiscoveredFabric discovered, List<NodeCounterRead> reads) {}

    Sweep(
            Context context,
            Settings settings,
            CounterTotals counterTotals,
            Map<PortId, PmaState> agents,
            @Nullable Topology known) {
        this.context = context;
        this.settings = settings;
        this.counterTotals = counterTotals;
        this.agents = agents;
        this.known = known;
    }

    /** Starts with a discovery, unless it is given an earlier one's result. */
    CompletableFuture<Outcome> run(@Nullable DiscoveredFabric discovered) {
        return (discovered == null ? discoverAndRead() : read(discovered, false).thenCompose(this::confirm))
                .thenCompose(this::enter);
    }

    int requests() {
        return requests;
    }

    /** Any thread may call this. */
    void cancel() {
        cancelled = true;
        current.cancel(false);
    }

    private CompletableFuture<Outcome> discoverAndRead() {
        return await(context.discovery()
                        .start(context.port(), settings.discovery())
                        .result())
                .thenCompose(found -> {
                    requests += found.requests();
                    var discovered =
                            new DiscoveredFabric(found, known, context.clock().instant());
                    agents.keySet()
                            .retainAll(
                                    discovered.agents().stream().map(PortId::of).collect(Collectors.toSet()));
                    counterTotals.retain(discovered.topology());
                    return read(discovered, true);
                });
    }

    /** An agent known to be dead is read only if it has just answered discovery, or if discovery cannot reach it. */
    private CompletableFuture<Outcome> read(DiscoveredFabric discovered, boolean justDiscovered) {
        List<NodeCounterRead> reads = new ArrayList<>();
        for (Port port : discovered.agents()) {
            if (settings.shard().owns(port.node().guid())) {
                PmaState agent = agents.computeIfAbsent(PortId.of(port), id -> new PmaState());
                if (justDiscovered || agent.unanswered().isEmpty()) {
                    boolean verifyLid = !Ports.isSeen(port) && (justDiscovered || agent.failure != null);
                    reads.add(new NodeCounterRead(port, agent, verifyLid, context.clock()));
                }
            }
        }
        return send(reads).thenApply(done -> new Outcome(discovered, reads));
    }

    private CompletableFuture<Outcome> confirm(Outcome unconfirmed) {
        if (unconfirmed.reads().stream().anyMatch(NodeCounterRead::fellSilent)) {
            return discoverAndRead();
        }
        var changed = new AtomicBoolean();
        return send(Probes.toVerify(unconfirmed.reads(), counterTotals, () -> changed.set(true)))
                .thenCompose(
                        done -> changed.get() ? discoverAndRead() : CompletableFuture.completedFuture(unconfirmed));
    }

    private CompletableFuture<Outcome> enter(Outcome outcome) {
        List<CounterClear> clearings = new ArrayList<>();
        for (NodeCounterRead read : outcome.reads()) {
            PmCapabilities can = read.agent().capabilities;
            for (NodeCounterRead.Result result : read.results()) {
                PortTotals before = counterTotals.get(result.port());
                if (before != null && before.fellTo(result.reading())) {
                    // The node may have restarted with other firmware.
                    read.agent().capabilities = null;
                }
                counterTotals.add(result.port(), result.reading());
                if (settings.clearCounters() && can != null) {
                    CounterClear.ifDue(result, can).ifPresent(clearings::add);
                }
            }
        }
        return send(clearings).thenApply(done -> {
            clearings.forEach(clearing -> clearing.enterIn(counterTotals));
            return outcome;
        });
    }

    private CompletableFuture<Void> send(List<? extends RequestSequence> sequences) {
        var sender = new SequenceSender(context.port(), context.loop(), settings, sequences);
        return await(sender.start(settings.discovery().window())).thenRun(() -> requests += sender.requests());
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
