package org.madrigal.core.internal.agents;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.PortFilter;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.hosting.Rank;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.wire.Payload;

/**
 * The versions of one agent, of which the best-ranked serves. A hand-over has three steps, during which requests wait:
 * {@link #retire} takes the old version's state, {@link #passState} gives it to the new one, and {@link #serve} lets the
 * requests go on. The caller of those three holds the {@link #lock}.
 */
final class AgentVersions {
    static final int STATE_LIMIT = 16 << 20;
    static final Duration STATE_LIFETIME = Duration.ofMinutes(1);

    /** A deferred reply may still change the state. All requests wait meanwhile, so this is short. */
    private static final long DEFERRED_BEFORE_HAND_OVER = TimeUnit.MILLISECONDS.toNanos(100);

    /** A withdrawn agent's bundle stops next, and its successor may be waiting for that. */
    private static final long DEFERRED_BEFORE_WITHDRAWAL = TimeUnit.SECONDS.toNanos(1);

    /** A vacancy needs no end during a hand-over, since each step has a time limit. */
    private static final long OPEN_ENDED = TimeUnit.DAYS.toNanos(1);

    private final EventLoop clock;
    private final Grace grace;
    private final Runnable republish;
    private final Lock lock = new ReentrantLock();
    private final List<HostedAgent> versions = new CopyOnWriteArrayList<>();
    private volatile Publication lastWithdrawn;
    private volatile List<Candidate> candidates = List.of();
    private volatile long forgetAt;
    private List<Candidate> vacancies = List.of();
    private @Nullable HostedAgent serving;
    private @Nullable Payload state;

    AgentVersions(Publication first, EventLoop clock, Grace grace, Runnable republish) {
        this.clock = clock;
        this.grace = grace;
        this.republish = republish;
        lastWithdrawn = first;
        forgetAt = clock.nanoTime();
    }

    Lock lock() {
        return lock;
    }

    List<HostedAgent> versions() {
        return versions;
    }

    /** What its versions say of themselves, or the last one while there is none. */
    List<Publication> publications() {
        List<Publication> present =
                versions.stream().map(HostedAgent::publication).toList();
        return present.isEmpty() ? List.of(lastWithdrawn) : present;
    }

    List<Candidate> candidates() {
        return candidates;
    }

    /** Whether nothing is left of the agent: no version, no vacancy and no state worth keeping. */
    boolean isOver() {
        return versions.isEmpty() && clock.nanoTime() - forgetAt >= 0;
    }

    /** Only enters the version in the list. {@link #settle} must follow. */
    void add(HostedAgent version) {
        versions.add(version);
    }

    /** Returns once the version is no longer being called. */
    void remove(HostedAgent version) {
        lock.lock();
        try {
            version.setEligible(false);
            settle();
            version.awaitIdle();
            if (version.publication().awaitSuccessor()) {
                version.awaitDeferredReplies(DEFERRED_BEFORE_WITHDRAWAL);
            }
            forgetAt = grace.endFromNow() + STATE_LIFETIME.toNanos();
            lastWithdrawn = version.publication();
            versions.remove(version);
        } finally {
            lock.unlock();
        }
    }

    /** Lets the best version serve that can take the state. */
    void settle() {
        lock.lock();
        try {
            while (!Objects.equals(best(), serving)) {
                handOverTo(best());
            }
            if (serving == null) {
                publish(vacancies);
            }
        } finally {
            lock.unlock();
        }
    }

    /** The version that should serve and does not yet. */
    Optional<HostedAgent> successor() {
        return Optional.ofNullable(best()).filter(best -> !best.equals(serving));
    }

    /**
     * Stops the version that serves, if one does, and takes its state.
     *
     * @throws CallFailedException if it has stopped, but its state cannot be passed on
     */
    void retire(@Nullable HostedAgent next) throws CallFailedException {
        HostedAgent old = serving;
        serving = null;
        holdRequests(old, next);
        if (old == null) {
            return;
        }
        old.stop();
        try {
            takeState(old, next == null);
        } finally {
            boolean awaited = old.publication().awaitSuccessor();
            vacancies =
                    awaited ? vacanciesOf(old, Rank.LAST, grace.endFromNow()).toList() : List.of();
        }
    }

    /** The state is kept, so that it can go back to the old version. */
    void passState(HostedAgent next) throws CallFailedException {
        if (state != null) {
            next.takeOver(state);
        }
    }

    void dropState() {
        state = null;
    }

    void serve(HostedAgent next) {
        Publication about = next.publication();
        dropState();
        vacancies = List.of();
        serving = next;
        next.start();
        publish(next.handlers().entrySet().stream()
                .<Candidate>map(route ->
                        new Candidate.Route(route.getKey(), about.rank(), about.ports(), next, route.getValue()))
                .toList());
    }

    private @Nullable HostedAgent best() {
        return versions.stream()
                .filter(HostedAgent::canServe)
                .min(Comparator.comparing(version -> version.publication().rank()))
                .orElse(null);
    }

    /** A new version that cannot take the state is broken. One that has served before is better than none. */
    private void handOverTo(@Nullable HostedAgent next) {
        try {
            retire(next);
        } catch (CallFailedException e) {
            dropState();
        }
        if (next == null) {
            return;
        }
        try {
            passState(next);
        } catch (CallFailedException e) {
            if (!next.hasServed()) {
                next.markBroken();
                return;
            }
        }
        serve(next);
    }

    private void takeState(HostedAgent old, boolean isLast) throws CallFailedException {
        if (old.keepsState() || isLast) {
            old.awaitIdle();
        }
        if (!old.keepsState()) {
            return;
        }
        old.awaitDeferredReplies(DEFERRED_BEFORE_HAND_OVER);
        state = old.handOver().orElse(null);
        if (state != null && state.length() > STATE_LIMIT) {
            String fault = "its state of " + state.length() + " bytes cannot be passed on: the limit is " + STATE_LIMIT;
            old.complain(fault);
            throw new CallFailedException(fault, null);
        }
    }

    /**
     * With a successor, the claims of both versions are held at the better of their ranks. With none, the old claims are
     * held last, so that any other agent that has them takes their requests at once.
     */
    private void holdRequests(@Nullable HostedAgent old, @Nullable HostedAgent next) {
        List<HostedAgent> both = Stream.concat(Stream.ofNullable(old), Stream.ofNullable(next))
                .filter(version -> next != null || version.publication().awaitSuccessor())
                .toList();
        Rank rank = next == null
                ? Rank.LAST
                : Collections.min(both.stream()
                        .map(version -> version.publication().rank())
                        .toList());
        long until = clock.nanoTime() + OPEN_ENDED;
        publish(Stream.concat(vacancies.stream(), both.stream().flatMap(version -> vacanciesOf(version, rank, until)))
                .toList());
    }

    private void publish(List<Candidate> entries) {
        candidates = entries;
        republish.run();
    }

    private static Stream<Candidate> vacanciesOf(HostedAgent agent, Rank rank, long until) {
        PortFilter ports = agent.publication().ports();
        return agent.handlers().keySet().stream().map(claim -> new Candidate.Vacancy(claim, rank, ports, until));
    }
}
