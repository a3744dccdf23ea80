package org.madrigal.monitor.internal.requests;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.monitor.internal.requests.RequestSequence.Step;
import org.madrigal.runtime.internal.window.InFlight;
import org.madrigal.runtime.internal.window.LossAwareClient;
import org.madrigal.runtime.internal.window.Window;

/** Sends request sequences side by side, through a {@link Window} and within the configured rate. */
public final class SequenceSender {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(1);

    private final LossAwareClient client;
    private final EventLoop loop;
    private final Tuning tuning;
    private final int rate;
    private final Deque<RequestSequence> waiting;

    private int requests;
    private double tokens = 1;
    private long refilled;
    private boolean paused;

    /** Takes over the client, and closes it at the end. */
    public SequenceSender(
            LossAwareClient client, EventLoop loop, Tuning tuning, Collection<? extends RequestSequence> sequences) {
        this.client = client;
        this.loop = loop;
        this.tuning = tuning;
        rate = tuning.settings().rate();
        waiting = new ArrayDeque<>(sequences);
        refilled = loop.nanoTime();
    }

    /** The future fails only if the local port does. Cancelling it ends every sequence. */
    public CompletableFuture<Void> start(int window) {
        CompletableFuture<Void> all = Window.run(window, this::sendNext);
        var unused = all.whenComplete((done, failure) -> client.close());
        return all;
    }

    /** The number of requests sent. Read it once the future has completed. */
    public int requests() {
        return requests;
    }

    private @Nullable InFlight<?> sendNext() {
        while (!waiting.isEmpty()) {
            if (!hasToken()) {
                return paused ? null : pause();
            }
            RequestSequence sequence = waiting.removeFirst();
            Step<?> step = sequence.next();
            if (step != null) {
                return send(sequence, step);
            }
        }
        return null;
    }

    private <T> InFlight<T> send(RequestSequence sequence, Step<T> step) {
        requests++;
        tokens--;
        return new InFlight<>(
                        client.send(tuning.applyTo(step.request())),
                        step.answered().andThen(answer -> waiting.addFirst(sequence)),
                        step.failed().andThen(failure -> waiting.addFirst(sequence)))
                .handlingOnlyRemoteFailures();
    }

    /** The token bucket holds what 10 ms allow, so that a late timer costs no speed and a stall earns no burst. */
    private boolean hasToken() {
        if (rate == 0 || tokens >= 1) {
            return true;
        }
        long now = loop.nanoTime();
        tokens = Math.min(tokens + (now - refilled) * 1e-9 * rate, 1 + rate / 100.0);
        refilled = now;
        return tokens >= 1;
    }

    /** The wait for the next token takes a place in the window, which keeps the window from ending meanwhile. */
    private InFlight<Boolean> pause() {
        paused = true;
        var over = new CompletableFuture<Boolean>();
        long nanos = (long) Math.ceil((1 - tokens) * 1e9 / rate);
        loop.schedule(Math.max(nanos, SHORTEST_PAUSE.toNanos()), () -> over.complete(true));
        return new InFlight<>(over, done -> paused = false, none -> {});
    }
}
