package org.madrigal.core.internal.send;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.wire.DirectedRoute;

/**
 * Limits the SMPs in flight to what the fabric can take. They travel on VL15, which has no flow control: a switch drops what it cannot
 * buffer, the subnet manager's SMPs as well as ours. So loss comes too late as a signal, and the window follows delay, as TCP Vegas does.
 * An answer that is slower than the fastest over as many hops has waited in a queue, and that tells how many of our SMPs are waiting.
 */
final class AdaptiveWindow {
    /** What libibnetdisc keeps in flight. */
    private static final int LEAST = 2;

    private static final long SHORTEST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long IDLE = TimeUnit.SECONDS.toNanos(1);
    private static final int BY_LID = DirectedRoute.MAX_HOPS + 1;

    private final Loop loop;
    private final IntSupplier mayQueue;
    private final Set<Slot> waiting = new LinkedHashSet<>();
    private final Set<Slot> inFlight = new LinkedHashSet<>();
    private final long[] fastestByHops = new long[BY_LID + 1];
    private double size;
    private long usualNanos;
    private long lastSent;
    private EventLoop.@Nullable Timer timer;

    /** {@code mayQueue} gives how many of our SMPs may wait in the fabric. */
    AdaptiveWindow(Loop loop, IntSupplier mayQueue) {
        this.loop = loop;
        this.mayQueue = mayQueue;
        startGently();
    }

    /** A slot that is not yet in line. The route is null for an SMP to a LID. */
    Slot slotFor(@Nullable DirectedRoute route, Runnable start) {
        return new Slot(route == null ? BY_LID : route.hops(), start);
    }

    private void startGently() {
        size = LEAST;
        Arrays.fill(fastestByHops, Long.MAX_VALUE);
    }

    private void admit() {
        while (!waiting.isEmpty() && inFlight.size() + 1 <= size) {
            Slot next = waiting.iterator().next();
            waiting.remove(next);
            inFlight.add(next);
            lastSent = loop.nanoTime();
            next.sent = lastSent;
            next.among = inFlight.size();
            next.start.run();
        }
        if (!waiting.isEmpty() && timer == null) {
            timer = loop.schedule(inFlight.iterator().next().sent + patience() - loop.nanoTime(), this::dropOverdue);
        }
    }

    private long patience() {
        return Math.max(SHORTEST_PATIENCE, 4 * usualNanos);
    }

    /** An SMP that is overdue was lost or went to a dead node, and is in no buffer. Its timeout need not hold up the others. */
    private void dropOverdue() {
        timer = null;
        long sentBy = loop.nanoTime() - patience();
        if (inFlight.removeIf(slot -> sentBy - slot.sent >= 0)) {
            size = Math.max(LEAST, size / 2);
        }
        admit();
    }

    final class Slot {
        private final int hops;
        private final Runnable start;
        private long sent;

        /** How many were in flight when it was sent, itself included. */
        private int among;

        private Slot(int hops, Runnable start) {
            this.hops = hops;
            this.start = start;
        }

        void enter() {
            if (inFlight.isEmpty() && loop.nanoTime() - lastSent > IDLE) {
                startGently();
            }
            waiting.add(this);
            admit();
        }

        /** Only for an answer to the first try, whose time is known. */
        void answered() {
            long took = Math.max(1, loop.nanoTime() - sent);
            usualNanos += (took - usualNanos) / 8;
            fastestByHops[hops] = Math.min(fastestByHops[hops], took);
            double queued = among * (1 - (double) fastestByHops[hops] / took);
            if (queued > mayQueue.getAsInt()) {
                size = Math.max(LEAST, size - 0.5);
            } else if (queued < mayQueue.getAsInt() / 4.0 && !waiting.isEmpty()) {
                // Well below the limit, since even the fastest answer may have waited behind another sender's SMPs.
                size += 1 / size;
            }
        }

        void leave() {
            waiting.remove(this);
            inFlight.remove(this);
            admit();
        }
    }
}
