package org.madrigal.monitor.internal;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.monitor.internal.Errand.Step;

/** Runs errands side by side within the window and the rate, with no thread of its own. */
final class Errands {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(1);

    private final MadPort port;
    private final Scheduler scheduler;
    private final Settings settings;
    private final int window;
    private final Deque<Errand> waiting;
    private final IdentityHashMap<Future<?>, Errand> inFlight = new IdentityHashMap<>();
    private final CompletableFuture<Integer> result = new CompletableFuture<>();

    private int requests;
    private double tokens = 1;
    private long refilled;
    private boolean paused;
    private boolean sending;

    private Errands(
            MadPort port, Scheduler scheduler, Settings settings, int window, Collection<? extends Errand> errands) {
        this.port = port.nonBlocking();
        this.scheduler = scheduler;
        this.settings = settings;
        this.window = window;
        waiting = new ArrayDeque<>(errands);
        refilled = scheduler.nanoTime();
    }

    /** Completes with the number of requests, and fails only if the local port does. Cancelling it ends them all. */
    static CompletableFuture<Integer> run(
            MadPort port, Scheduler scheduler, Settings settings, int window, Collection<? extends Errand> errands) {
        var run = new Errands(port, scheduler, settings, window, errands);
        var unused = run.result.whenComplete((requests, failure) -> run.cancelInFlight());
        run.fillWindow();
        return run.result;
    }

    private synchronized void fillWindow() {
        // An answer can be there before its callback is, which then must not nest one more call.
        if (sending) {
            return;
        }
        sending = true;
        try {
            while (!result.isDone() && !waiting.isEmpty() && inFlight.size() < window && hasToken()) {
                Errand errand = waiting.removeFirst();
                Step<?> step = errand.next();
                if (step != null) {
                    send(errand, step);
                }
            }
            if (waiting.isEmpty() && inFlight.isEmpty()) {
                result.complete(requests);
            }
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
        } finally {
            sending = false;
        }
    }

    private <T> void send(Errand errand, Step<T> step) {
        requests++;
        tokens--;
        CompletableFuture<T> response = port.send(settings.tune(step.request()));
        inFlight.put(response, errand);
        var unused = response.whenComplete((answer, failure) -> settle(step, response, answer, failure));
    }

    private synchronized <T> void settle(Step<T> step, Future<T> response, T answer, @Nullable Throwable failure) {
        Errand errand = Objects.requireNonNull(inFlight.remove(response));
        try {
            if (failure == null) {
                step.answered().accept(answer);
            } else if (failure instanceof MadException remote && isRemote(remote)) {
                step.failed().accept(remote);
            } else {
                result.completeExceptionally(failure);
            }
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
        }
        waiting.addFirst(errand);
        fillWindow();
    }

    private static boolean isRemote(MadException failure) {
        return switch (failure.reason()) {
            case TIMED_OUT, STATUS, FAILED -> true;
            default -> false;
        };
    }

    /** A bucket that holds what 10 ms allow, so that a late timer costs no speed and a stall earns no burst. */
    private boolean hasToken() {
        if (settings.rate() == 0 || tokens >= 1) {
            return true;
        }
        long now = scheduler.nanoTime();
        tokens = Math.min(tokens + (now - refilled) * 1e-9 * settings.rate(), 1 + settings.rate() / 100.0);
        refilled = now;
        if (tokens < 1 && !paused) {
            paused = true;
            long nanos = (long) Math.ceil((1 - tokens) * 1e9 / settings.rate());
            scheduler.after(Duration.ofNanos(Math.max(nanos, SHORTEST_PAUSE.toNanos())), this::resume);
        }
        return tokens >= 1;
    }

    private synchronized void resume() {
        paused = false;
        fillWindow();
    }

    private synchronized void cancelInFlight() {
        List.copyOf(inFlight.keySet()).forEach(response -> response.cancel(false));
    }
}
