package org.madrigal.core.internal.whiteboard;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.loop.Quota;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.stats.QuietLog;
import org.madrigal.wire.Payload;

/** One published agent, and the walls around it: its queue, its thread and its record of faults. */
public final class HostedAgent {
    static final int QUEUE_LIMIT = 4096;

    private static final long BLOCKED_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** One stall can be a pause of the JVM; this many within as many dozen calls cannot. */
    private static final int STALLS_TO_DEMOTE = 3;

    private static final int CALLS_TO_FORGIVE = 36;

    private final MadAgent agent;
    private final Publication publication;
    private final Owner owner;
    private final Scheduler scheduler;
    private final QuietLog log = new QuietLog(HostedAgent.class);
    private final Lane<Call> lane;
    private final Map<Claim, Routes.Handler> handlers;
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger stalls = new AtomicInteger();
    private final AtomicLong handled = new AtomicLong();
    private final LongAdder failed = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private volatile boolean serving;
    private volatile boolean nonBlocking;
    private volatile boolean declines;
    private volatile long laneCallStart;
    private volatile long forgivenAt;
    private volatile @Nullable String problem;

    HostedAgent(MadAgent agent, Publication publication, Owner owner, Scheduler scheduler) {
        this.agent = agent;
        this.publication = publication;
        this.owner = owner;
        this.scheduler = scheduler;
        nonBlocking = publication.nonBlocking();
        lane = new Lane<>(QUEUE_LIMIT, scheduler.workers(), this::runOffLoop);
        publication.ports().problem().ifPresent(this::complain);
        handlers = problem != null
                ? Map.of()
                : ask("routes()", () -> agent.routes().handlers(), Map.of());
    }

    public Owner owner() {
        return owner;
    }

    /** Called on an event loop. False if the agent's queue is full. */
    public boolean offer(Call call) {
        if (nonBlocking) {
            runOnLoop(call);
            return true;
        }
        if (!lane.offer(call, call.exchange().received().length())) {
            refused.increment();
            complain("its queue of " + QUEUE_LIMIT + " requests or " + Quota.MIB + " MiB was full");
            return false;
        }
        if (!serving) {
            lane.takeAll().forEach(Call::bounce);
        }
        return true;
    }

    /** Shows a fault in the agent's report, and logs it. */
    public void complain(String fault) {
        problem = fault;
        log.warn("Agent " + publication.name() + ": " + fault);
    }

    /** Notes that it has passed a request on, and so does not shut out the agents behind it. */
    public void declined() {
        declines = true;
    }

    boolean declines() {
        return declines;
    }

    Publication publication() {
        return publication;
    }

    Map<Claim, Routes.Handler> handlers() {
        return handlers;
    }

    boolean isBroken() {
        return handlers.isEmpty() && problem != null;
    }

    boolean keepsState() {
        return ask("its class", () -> !agent.getClass().getMethod("handOver").isDefault(), true);
    }

    void start(@Nullable Payload state) {
        if (state != null) {
            ask("takeOver()", Executors.callable(() -> agent.takeOver(state)), false);
        }
        serving = true;
    }

    /** Sends back the requests that it has not begun. */
    void stop() {
        serving = false;
        lane.takeAll().forEach(Call::bounce);
    }

    /** Waits for the requests that it has begun. An agent may withdraw itself from inside one. */
    void awaitIdle() {
        int own = lane.isInCallOnThisThread() ? 1 : 0;
        if (!Lane.await(() -> calls.get() <= own, System.nanoTime() + Lane.LAST_CALL.toNanos())) {
            complain("interrupted: still inside a request " + Lane.LAST_CALL.toSeconds() + " s after it was replaced");
            lane.interrupt();
        }
    }

    Optional<Payload> handOver() {
        return ask("handOver()", () -> Objects.requireNonNull(agent.handOver()), Optional.empty());
    }

    AgentReport report(Map<Claim, String> shadowed) {
        return new AgentSnapshot(
                publication,
                state(),
                List.copyOf(handlers.keySet()),
                shadowed,
                nonBlocking,
                handled.get(),
                failed.sum(),
                refused.sum() + owner.refused(),
                lane.size(),
                Optional.ofNullable(problem));
    }

    private AgentReport.State state() {
        if (isBroken()) {
            return AgentReport.State.BROKEN;
        }
        if (calls.get() > 0 && lane.isInCall() && scheduler.nanoTime() - laneCallStart > BLOCKED_NANOS) {
            return AgentReport.State.BLOCKED;
        }
        return serving ? AgentReport.State.SERVING : AgentReport.State.STANDBY;
    }

    private void runOffLoop(Call call) {
        laneCallStart = scheduler.nanoTime();
        run(call);
    }

    private void runOnLoop(Call call) {
        long start = scheduler.nanoTime();
        run(call);
        if (scheduler.nanoTime() - start < STALL_NANOS) {
            return;
        }
        if (handled.get() > forgivenAt) {
            stalls.set(0);
            forgivenAt = handled.get() + CALLS_TO_FORGIVE;
        }
        if (stalls.incrementAndGet() >= STALLS_TO_DEMOTE) {
            nonBlocking = false;
            complain("declared non-blocking but kept stalling the port, so it now has a thread of its own");
        }
    }

    /** The count goes up before the flag is read, so either this call bounces or {@link #awaitIdle} waits for it. */
    private void run(Call call) {
        calls.incrementAndGet();
        try {
            if (serving) {
                handled.incrementAndGet();
                call.handler().handle(call.exchange());
            } else {
                call.bounce();
            }
        } catch (Throwable e) {
            failed.increment();
            call.failed();
            blame(call.exchange().received().toString(), e);
        } finally {
            calls.decrementAndGet();
        }
    }

    private <T> T ask(String what, Callable<T> question, T otherwise) {
        try {
            return question.call();
        } catch (Throwable e) {
            blame(what, e);
            return otherwise;
        }
    }

    private void blame(String what, Throwable cause) {
        problem = what + " threw " + QuietLog.describe(cause);
        log.error("Agent " + publication.name() + ": " + problem, cause);
    }
}
