package org.madrigal.core.internal.port;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/**
 * Bounds the requests that await a response, for each class and each destination. A request takes a place at its
 * destination first, so those that wait for one slow node hold none of the class's places.
 */
final class Windows {
    private final Supplier<PortSettings> settings;
    private final Map<Integer, Gate> classes = new HashMap<>();
    private final Map<Target, Gate> destinations = new HashMap<>();
    private final Deque<Place> admitted = new ArrayDeque<>();
    private boolean starting;

    Windows(Supplier<PortSettings> settings) {
        this.settings = settings;
    }

    /** A place that is not yet in line. {@code start} runs once it has passed both windows. */
    Place placeFor(Owner owner, Mad request, Address destination, Runnable start) {
        MadClass madClass = request.madClass();
        int classId = madClass.isSmp() ? MadClass.SMP.id() : madClass.id();
        Grh grh = destination.grh();
        var target = new Target(
                classId,
                destination.lid(),
                grh == null ? null : grh.remote(),
                request.isDirected() ? request.route() : null);
        return new Place(owner, madClass, target, start);
    }

    /** A start can end its request at once and so admit the next: the queue keeps that from becoming recursion. */
    private void start(Place place) {
        admitted.add(place);
        if (starting) {
            return;
        }
        starting = true;
        for (Place next = admitted.poll(); next != null; next = admitted.poll()) {
            Loop.guard(next.start);
        }
        starting = false;
    }

    final class Place {
        private final Owner owner;
        private final MadClass madClass;
        private final Target target;
        private final Runnable start;
        private final Gate destinationGate;
        private @Nullable Gate classGate;

        private Place(Owner owner, MadClass madClass, Target target, Runnable start) {
            this.owner = owner;
            this.madClass = madClass;
            this.target = target;
            this.start = start;
            destinationGate = destinations.computeIfAbsent(target, unused -> new Gate());
        }

        void enter() {
            Place next = destinationGate.enter(this, settings.get().destinationWindowOf(madClass));
            if (next != null) {
                next.enterClass();
            }
        }

        /** Gives up the place, wherever in line it is. */
        void leave() {
            Place nextInClass = classGate == null ? null : classGate.leave(this);
            Place nextAtDestination = destinationGate.leave(this);
            if (destinationGate.inside == 0) {
                destinations.remove(target);
            }
            if (nextAtDestination != null) {
                nextAtDestination.enterClass();
            }
            if (nextInClass != null) {
                start(nextInClass);
            }
        }

        private void enterClass() {
            classGate = classes.computeIfAbsent(target.classId, unused -> new Gate());
            Place next = classGate.enter(this, settings.get().windowOf(madClass));
            if (next != null) {
                start(next);
            }
        }
    }

    private static final class Gate {
        private @Nullable FairQueue<Place> waiting;
        private int inside;
        private int limit;

        /** Gives the one that gets in, if any. That is an earlier one where the limit was raised while they waited. */
        @Nullable
        Place enter(Place place, int currentLimit) {
            limit = currentLimit;
            if (inside < limit && (waiting == null || waiting.size() == 0)) {
                inside++;
                return place;
            }
            if (waiting == null) {
                waiting = new FairQueue<>();
            }
            waiting.add(place.owner, place);
            if (inside >= limit) {
                return null;
            }
            inside++;
            return waiting.poll();
        }

        /** Gives the one that gets in instead, if any. */
        @Nullable
        Place leave(Place place) {
            if (waiting != null && waiting.remove(place.owner, place)) {
                return null;
            }
            Place next = waiting == null || inside > limit ? null : waiting.poll();
            if (next == null) {
                inside--;
            }
            return next;
        }
    }

    private record Target(
            int classId,
            Lid lid,
            @Nullable Gid gid,
            @Nullable DirectedRoute route) {}
}
