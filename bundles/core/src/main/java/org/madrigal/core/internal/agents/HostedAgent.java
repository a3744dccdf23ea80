package org.madrigal.core.internal.agents;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.Quota;
import org.madrigal.runtime.internal.hosting.SerialExecutor;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.wire.Payload;

/** One published agent, with its queue, its thread and its record of faults. Every call into the agent is made here. */
public final class HostedAgent {
    static final int QUEUE_LIMIT = 4096;

    private static final long BLOCKED_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final MadAgent agent;
    private final Publication publication;
    private final Owner owner;
    private final Scheduler scheduler;
    private final Grace grace;
    private final RateLimitedLog log = new RateLimitedLog(HostedAgent.class);
    private final SerialExecutor<QueuedCall> queue;
    private final Map<Claim, Routes.Handler> handlers;
    private final StallDetector stalls = new StallDetector();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger deferred = new AtomicInteger();
    private final AtomicLong handled = new AtomicLong();
    private final LongAdder failed = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private volatile boolean broken;
    private volatile boolean eligible = true;
    private volatile boolean serving;
    private volatile boolean hasServed;
    private volatile boolean nonBlocking;
    private volatile boolean declines;
    private volatile long queuedCallStart;
    private volatile long lastDeferredAt;
    private volatile @Nullable String problem;

    HostedAgent(MadAgent agent, Publication publication, Owner owner, Scheduler scheduler, Grace grace) {
        this.agent = agent;
        this.publication = publication;
        this.owner = owner;
        this.scheduler = scheduler;
        this.grace = grace;
        nonBlocking = publication.nonBlocking();
        queue = new SerialExecutor<>(QUEUE_LIMIT, scheduler.workers(), e -> scheduler.failed(publication.name(), e));
        handlers = askForRoutes();
    }

    public Owner owner() {
        return owner;
    }

    /** Called on an event loop. Returns false when the agent's queue is full. */
    public boolean offer(Call call) {
        if (nonBlocking) {
            runOnLoop(call);
            return true;
        }
        if (!queue.offer(new QueuedCall(call), call.exchange().received().length())) {
            refused.increment();
            complain("its queue of " + QUEUE_LIMIT + " requests or " + Quota.MIB + " MiB was full");
            return false;
        }
        if (!serving) {
            returnQueued();
        }
        return true;
    }

    /** Shows a fault in the agent's report, and logs it. */
    public void complain(String fault) {
        problem = fault;
        log.warn("Agent " + publication.name() + ": " + fault);
    }

    /** Notes that the agent has passed a request on, and so does not shadow the agents behind it. */
    public void declined() {
        declines = true;
    }

    public void deferredReplySent() {
        deferred.decrementAndGet();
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

    /** Why this version can never serve, if that is so. */
    Optional<String> defect() {
        return broken ? Optional.ofNullable(problem) : Optional.empty();
    }

    void markBroken() {
        broken = true;
    }

    /** An upgrade keeps the new version from serving before its commit, and the old one after it. */
    void setEligible(boolean mayServe) {
        eligible = mayServe;
    }

    boolean canServe() {
        return eligible && !broken;
    }

    boolean hasServed() {
        return hasServed;
    }

    void start() {
        hasServed = true;
        serving = true;
    }

    /** Gives back the requests that the agent has not begun. */
    void stop() {
        serving = false;
        returnQueued();
    }

    /** Waits for the requests that the agent has begun. It may be withdrawing itself from inside one. */
    void awaitIdle() {
        int own = queue.isInCallOnThisThread() ? 1 : 0;
        if (!scheduler.await(() -> running.get() <= own, TimedCall.LIMIT.toNanos())) {
            complain("interrupted: still inside a request " + TimedCall.LIMIT.toSeconds() + " s after it was replaced");
            queue.interrupt();
        }
    }

    /** The time counts from the last reply that was deferred, since an agent is free never to answer. */
    void awaitDeferredReplies(long nanos) {
        long left = lastDeferredAt
                + Math.min(nanos, grace.nanos())
                - scheduler.clock().nanoTime();
        scheduler.await(() -> deferred.get() <= 0, left);
    }

    boolean keepsState() {
        try {
            return !agent.getClass().getMethod("handOver").isDefault();
        } catch (NoSuchMethodException | LinkageError e) {
            // A class with a missing dependency cannot be inspected, but may still hand over.
            return true;
        }
    }

    Optional<Payload> handOver() throws CallFailedException {
        return call("handOver()", agent::handOver);
    }

    void takeOver(Payload state) throws CallFailedException {
        call("takeOver()", () -> {
            agent.takeOver(state);
            return state;
        });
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
                queue.size(),
                Optional.ofNullable(problem));
    }

    private Map<Claim, Routes.Handler> askForRoutes() {
        Optional<String> badFilter = publication.ports().problem();
        badFilter.ifPresent(this::complain);
        broken = badFilter.isPresent();
        try {
            return broken ? Map.of() : call("routes()", () -> agent.routes().handlers());
        } catch (CallFailedException e) {
            broken = true;
            return Map.of();
        }
    }

    private AgentReport.State state() {
        if (broken) {
            return AgentReport.State.BROKEN;
        }
        if (running.get() > 0 && queue.isInCall() && scheduler.clock().nanoTime() - queuedCallStart > BLOCKED_NANOS) {
            return AgentReport.State.BLOCKED;
        }
        return serving ? AgentReport.State.SERVING : AgentReport.State.STANDBY;
    }

    private void returnQueued() {
        queue.takeAll().forEach(queued -> queued.call.dispatchAgain());
    }

    private void runOnLoop(Call call) {
        long start = scheduler.clock().nanoTime();
        run(call);
        if (stalls.isOneTooMany(handled.get(), scheduler.clock().nanoTime() - start)) {
            nonBlocking = false;
            complain("declared non-blocking but kept stalling the port, so it now has a thread of its own");
        }
    }

    /** The count goes up before the flag is read, so either the request goes back or {@link #awaitIdle} waits for it. */
    private void run(Call call) {
        running.incrementAndGet();
        try {
            if (serving) {
                handle(call);
            } else {
                call.dispatchAgain();
            }
        } finally {
            running.decrementAndGet();
        }
    }

    private void handle(Call call) {
        handled.incrementAndGet();
        try {
            call.handler().handle(call.exchange());
        } catch (Throwable e) {
            failed.increment();
            call.failed();
            blame(call.exchange().received() + " threw " + Causes.describe(e), e);
            return;
        }
        if (call.returned()) {
            lastDeferredAt = scheduler.clock().nanoTime();
            deferred.incrementAndGet();
        }
    }

    private <T> T call(String what, Callable<T> code) throws CallFailedException {
        try {
            return TimedCall.call(what, agent, grace.handOverLimit(), code);
        } catch (CallFailedException e) {
            blame(Objects.requireNonNull(e.getMessage()), Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    private void blame(String fault, Throwable cause) {
        problem = fault;
        log.error("Agent " + publication.name() + ": " + fault, cause);
    }

    private final class QueuedCall implements Runnable {
        private final Call call;

        QueuedCall(Call call) {
            this.call = call;
        }

        @Override
        public void run() {
            queuedCallStart = scheduler.clock().nanoTime();
            HostedAgent.this.run(call);
        }
    }
}
