package org.madrigal.monitor.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.pm.PmCapabilities;

/**
 * The requests of one sweep: discovery if it is due, the counters, and clearing if that is configured. Readings taken
 * without a discovery enter the ledger only once their doubts are settled, and otherwise it starts again with one.
 * Everything here runs on the scheduler.
 */
final class Sweep {
    private final Surroundings around;
    private final Settings settings;
    private final Ledger ledger;
    private final Map<PortId, Agent> agents;
    private final @Nullable Topology known;

    private volatile Future<?> current = CompletableFuture.completedFuture(0);
    private volatile boolean cancelled;
    private int requests;

    /** What a subnet is swept with. */
    record Surroundings(MadPort port, Discovery discovery, Scheduler scheduler) {}

    record Outcome(Survey survey, List<Visit> visits) {}

    Sweep(Surroundings around, Settings settings, Ledger ledger, Map<PortId, Agent> agents, @Nullable Topology known) {
        this.around = around;
        this.settings = settings;
        this.ledger = ledger;
        this.agents = agents;
        this.known = known;
    }

    /** Discovers unless it is given a survey to go by. */
    CompletableFuture<Outcome> run(@Nullable Survey survey) {
        return (survey == null ? discoverAndRead() : read(survey, false).thenCompose(this::confirm))
                .thenCompose(this::enter);
    }

    int requests() {
        return requests;
    }

    /** From any thread. */
    void cancel() {
        cancelled = true;
        current.cancel(false);
    }

    private CompletableFuture<Outcome> discoverAndRead() {
        return await(around.discovery()
                        .start(around.port(), settings.discovery())
                        .result())
                .thenCompose(found -> {
                    requests += found.requests();
                    var survey = new Survey(found, known, around.scheduler().instant());
                    agents.keySet()
                            .retainAll(survey.agents().stream().map(PortId::of).collect(Collectors.toSet()));
                    ledger.retain(survey.topology());
                    return read(survey, true);
                });
    }

    /** Those known to be dead are asked only when discovery has just been answered by them, or cannot reach them. */
    private CompletableFuture<Outcome> read(Survey survey, boolean justDiscovered) {
        List<Visit> visits = new ArrayList<>();
        for (Port port : survey.agents()) {
            if (settings.shard().owns(port.node().guid())) {
                Agent agent = agents.computeIfAbsent(PortId.of(port), id -> new Agent());
                if (justDiscovered || agent.unanswered().isEmpty()) {
                    boolean ownerInDoubt = !Survey.isSeen(port) && (justDiscovered || agent.failure != null);
                    visits.add(new Visit(port, agent, ownerInDoubt, around.scheduler()));
                }
            }
        }
        return send(visits).thenApply(done -> new Outcome(survey, visits));
    }

    private CompletableFuture<Outcome> confirm(Outcome unconfirmed) {
        if (unconfirmed.visits().stream().anyMatch(Visit::fellSilent)) {
            return discoverAndRead();
        }
        var changed = new AtomicBoolean();
        return send(Probes.ofDoubts(unconfirmed.visits(), ledger, () -> changed.set(true)))
                .thenCompose(
                        done -> changed.get() ? discoverAndRead() : CompletableFuture.completedFuture(unconfirmed));
    }

    private CompletableFuture<Outcome> enter(Outcome outcome) {
        List<Clearing> clearings = new ArrayList<>();
        for (Visit visit : outcome.visits()) {
            PmCapabilities can = visit.agent().capabilities;
            for (Visit.Result result : visit.results()) {
                Tally before = ledger.get(result.port());
                if (before != null && before.fellTo(result.reading())) {
                    // It may have restarted with other firmware.
                    visit.agent().capabilities = null;
                }
                ledger.add(result.port(), result.reading());
                if (settings.clearCounters() && can != null) {
                    Clearing.ifDue(result, can).ifPresent(clearings::add);
                }
            }
        }
        return send(clearings).thenApply(done -> {
            clearings.forEach(clearing -> clearing.enterIn(ledger));
            return outcome;
        });
    }

    private CompletableFuture<Void> send(List<? extends Errand> errands) {
        int window = settings.discovery().window();
        return await(Errands.run(around.port(), around.scheduler(), settings, window, errands))
                .thenAccept(count -> requests += count);
    }

    /** Comes back to the scheduler, whether the work succeeds or fails. */
    private <T> CompletableFuture<T> await(CompletableFuture<T> work) {
        current = work;
        if (cancelled) {
            work.cancel(false);
        }
        return work.whenCompleteAsync((result, failure) -> {}, around.scheduler());
    }
}
