package org.madrigal.core.internal.send;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.FairQueue;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/**
 * Bounds the requests that await a response, for each class and each destination. A request takes a place at its
 * destination first, so those that wait for one slow node hold none of the class's places. Where a fabric can drop SMPs, they then pass
 * an {@link AdaptiveWindow}.
 */
final class Windows {
    private final DeviceContext device;
    private final Map<Integer, Window> classes = new HashMap<>();
    private final Map<Target, Window> destinations = new HashMap<>();
    private final Deque<Place> admitted = new ArrayDeque<>();
    private final @Nullable AdaptiveWindow adaptive;
    private boolean starting;

    Windows(DevicePort port) {
        device = port.device();
        Qp smi = port.queuePair(0);
        adaptive = smi == null || smi.hasFlowControl()
                ? null
                : new AdaptiveWindow(
                        device.loop(), () -> device.settings().get().smpQueue());
    }

    /** A place that is not yet in line. {@code start} runs once it has passed the windows. */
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

    /** A request can end as it starts, which admits the next. The queue keeps that from becoming recursion. */
    private void start(Place place) {
        admitted.add(place);
        if (starting) {
            return;
        }
        starting = true;
        for (Place next = admitted.poll(); next != null; next = admitted.poll()) {
            device.loop().guard(next.start);
        }
        starting = false;
    }

    final class Place {
        private final Owner owner;
        private final MadClass madClass;
        private final Target target;
        private final Runnable start;
        private final Window destinationWindow;
        private @Nullable Window classWindow;
        private AdaptiveWindow.@Nullable Slot slot;

        private Place(Owner owner, MadClass madClass, Target target, Runnable start) {
            this.owner = owner;
            this.madClass = madClass;
            this.target = target;
            this.start = start;
            destinationWindow = destinations.computeIfAbsent(target, unused -> new Window());
        }

        void enter() {
            Place next = destinationWindow.enter(this, device.settings().get().destinationWindowOf(madClass));
            if (next != null) {
                next.enterClass();
            }
        }

        /** Its first try was answered. */
        void answered() {
            if (slot != null) {
                slot.answered();
            }
        }

        /** Gives up the place, wherever in line it is. */
        void leave() {
            Place nextInClass = classWindow == null ? null : classWindow.leave(this);
            Place nextAtDestination = destinationWindow.leave(this);
            if (destinationWindow.inside == 0) {
                destinations.remove(target);
            }
            if (slot != null) {
                slot.leave();
            }
            if (nextAtDestination != null) {
                nextAtDestination.enterClass();
            }
            if (nextInClass != null) {
                nextInClass.enterFabric();
            }
        }

        private void enterClass() {
            classWindow = classes.computeIfAbsent(target.classId, unused -> new Window());
            Place next = classWindow.enter(this, device.settings().get().windowOf(madClass));
            if (next != null) {
                next.enterFabric();
            }
        }

        private void enterFabric() {
            if (adaptive != null && madClass.isSmp() && device.settings().get().smpQueue() > 0) {
                slot = adaptive.slotFor(target.route, () -> start(this));
                slot.enter();
            } else {
                start(this);
            }
        }
    }

    private static final class Window {
        private @Nullable FairQueue<Place> waiting;
        private int inside;
        private int limit;

        /** Returns the place that is admitted, if any: an earlier one, where the limit was raised while it waited. */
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

        /** Returns the waiting place that is admitted instead, if any. */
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
            @Nullable DirectedRoute route) {
        /** The generated method took a tenth of a round trip in a profile of the Dispatch benchmark. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Target target
                    && classId == target.classId
                    && lid.value() == target.lid.value()
                    && Objects.equals(gid, target.gid)
                    && Objects.equals(route, target.route);
        }

        @Override
        public int hashCode() {
            return (classId << Short.SIZE | lid.value()) ^ Objects.hashCode(gid) ^ Objects.hashCode(route);
        }
    }
}
