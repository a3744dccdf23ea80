package org.madrigal.monitor.internal;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.madrigal.api.driver.EventLoop;

/** Decides when a subnet is swept, and whether with a discovery. Only the monitor's loop uses it. */
final class SweepScheduler {
    /** The delay of a sweep after a change, so that a burst of changes gives one sweep and the SM has rerouted. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    /** While changes keep coming, each waits twice as long for its discovery, up to this. So long without one ends that. */
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(64);

    private final EventLoop loop;
    private final Supplier<Duration> interval;
    private final Job job;
    private Runnable cancelTimer = () -> {};
    private long timerDue;
    private boolean sweeping;
    private boolean asked;
    private boolean stale;
    private Duration backoff = Duration.ZERO;

    /** When the last change has its discovery, or had it. */
    private long changeDue;

    private boolean changeWaits;
    private boolean wasEarly;
    private boolean stopped;

    /** One sweep. */
    interface Job {
        /** Completes on the loop and never fails. It gives the time until a further sweep would clear a finding, if one would. */
        CompletableFuture<Optional<Duration>> sweep(boolean discover);
    }

    /** {@code interval} gives zero while there are no background sweeps. */
    SweepScheduler(EventLoop loop, Supplier<Duration> interval, Job job) {
        this.loop = loop;
        this.interval = interval;
        this.job = job;
    }

    /** Starts the background sweeps, or starts them anew after a change of configuration. */
    void start() {
        stale = true;
        if (!sweeping) {
            sweepIn(Duration.ZERO);
        }
    }

    /** A trap, a port event or a probe shows that the topology has changed. */
    void changed() {
        if (changeWaits) {
            return;
        }
        long now = loop.nanoTime();
        boolean calm = backoff.isZero() || now - changeDue > LONGEST_BACKOFF.toNanos();
        backoff = calm ? SETTLING : Collections.min(List.of(backoff.multipliedBy(2), LONGEST_BACKOFF));
        changeDue = now + backoff.toNanos();
        changeWaits = true;
        if (!sweeping && timerDue - changeDue > 0) {
            sweepIn(backoff);
        }
    }

    /** Sweeps now, or after the sweep that is under way. */
    void ask(boolean discover) {
        stale |= discover || changeWaits;
        asked = true;
        begin();
    }

    void stop() {
        stopped = true;
        cancelTimer.run();
    }

    private void begin() {
        if (sweeping || stopped) {
            return;
        }
        sweeping = true;
        cancelTimer.run();
        long start = loop.nanoTime();
        boolean discover = stale || (changeWaits && changeDue - start <= 0);
        if (discover && changeWaits) {
            changeWaits = false;
            changeDue = start;
        }
        stale = false;
        asked = false;
        var unused = job.sweep(discover).thenAccept(recheck -> {
            sweeping = false;
            planNext(start, recheck);
        });
    }

    /** A sweep comes early to clear a finding on time, but never twice in a row. */
    private void planNext(long lastStart, Optional<Duration> recheck) {
        if (asked) {
            begin();
            return;
        }
        Duration rest = interval.get().minusNanos(loop.nanoTime() - lastStart);
        Duration early = recheck.filter(time -> !wasEarly)
                .map(time -> Collections.max(List.of(time, SETTLING)))
                .orElse(rest);
        wasEarly = early.compareTo(rest) < 0;
        Duration change = changeWaits ? Duration.ofNanos(changeDue - loop.nanoTime()) : rest;
        sweepIn(Collections.min(List.of(rest, change, stale ? SETTLING : early)));
    }

    private void sweepIn(Duration delay) {
        cancelTimer.run();
        if (!stopped && !interval.get().isZero()) {
            timerDue = loop.nanoTime() + delay.toNanos();
            cancelTimer = loop.schedule(Math.max(0, delay.toNanos()), this::begin)::cancel;
        }
    }
}
