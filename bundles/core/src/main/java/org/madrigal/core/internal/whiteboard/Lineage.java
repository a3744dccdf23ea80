package org.madrigal.core.internal.whiteboard;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Payload;

/**
 * The versions of one agent. The best-ranked one serves, and each change of the one that serves is a hand-over: requests
 * wait, the old one finishes and gives its state, the new one takes it, and the requests go on.
 */
final class Lineage {
    static final int STATE_LIMIT = 16 << 20;
    static final Duration STATE_LIFETIME = Duration.ofMinutes(1);

    private final Grace grace;
    private final Runnable republish;
    private final List<HostedAgent> versions = new CopyOnWriteArrayList<>();
    private volatile List<Candidate> candidates = List.of();
    private volatile long forgetAt;
    private @Nullable HostedAgent serving;
    private @Nullable Payload state;

    Lineage(Grace grace, Runnable republish) {
        this.grace = grace;
        this.republish = republish;
        forgetAt = grace.now();
    }

    List<HostedAgent> versions() {
        return versions;
    }

    List<Candidate> candidates() {
        return candidates;
    }

    /** Whether nothing is left of it: no version, no vacancy and no state worth keeping. */
    boolean isOver() {
        return versions.isEmpty() && grace.now() - forgetAt >= 0;
    }

    /** Only enters it in the list, so that the lineage is not over; {@link #settle} must follow. */
    void add(HostedAgent version) {
        versions.add(version);
    }

    synchronized void remove(HostedAgent version) {
        long graceEnd = grace.endFromNow();
        forgetAt = graceEnd + STATE_LIFETIME.toNanos();
        versions.remove(version);
        settle();
        version.awaitIdle();
    }

    /** Lets the best version serve. */
    synchronized void settle() {
        HostedAgent old = serving;
        HostedAgent next = versions.stream()
                .filter(version -> !version.isBroken())
                .min(Comparator.comparing(version -> version.publication().rank()))
                .orElse(null);
        if (Objects.equals(old, next)) {
            return;
        }
        if (old != null) {
            retire(old, next);
        } else if (grace.now() - forgetAt >= 0) {
            state = null;
        }
        serving = next;
        if (next != null) {
            next.start(state);
            state = null;
            publish(routesOf(next));
        }
    }

    /**
     * A known successor has its place kept at its own rank. With none in sight the place is kept last, so that any other
     * agent with the claim takes the requests at once.
     */
    private void retire(HostedAgent old, @Nullable HostedAgent next) {
        Rank rank = next == null ? Rank.LAST : next.publication().rank();
        boolean awaited = next != null || old.publication().awaitSuccessor();
        publish(awaited ? vacanciesOf(old, rank, grace.endFromNow() + Lane.LAST_CALL.toNanos()) : Stream.empty());
        old.stop();
        if (old.keepsState()) {
            old.awaitIdle();
            state = old.handOver().orElse(null);
            if (state != null && state.length() > STATE_LIMIT) {
                old.complain("its state of " + state.length() + " bytes is dropped: the limit is " + STATE_LIMIT);
                state = null;
            }
        } else if (next == null) {
            old.awaitIdle();
        }
        if (next == null && awaited) {
            publish(vacanciesOf(old, rank, grace.endFromNow()));
        }
    }

    private void publish(Stream<Candidate> entries) {
        candidates = entries.toList();
        republish.run();
    }

    private static Stream<Candidate> routesOf(HostedAgent agent) {
        Publication about = agent.publication();
        return agent.handlers().entrySet().stream()
                .map(route ->
                        new Candidate.Route(route.getKey(), about.rank(), about.ports(), agent, route.getValue()));
    }

    private static Stream<Candidate> vacanciesOf(HostedAgent agent, Rank rank, long until) {
        PortFilter ports = agent.publication().ports();
        return agent.handlers().keySet().stream().map(claim -> new Candidate.Vacancy(claim, rank, ports, until));
    }
}
