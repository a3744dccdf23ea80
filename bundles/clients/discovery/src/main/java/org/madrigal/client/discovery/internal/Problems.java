package org.madrigal.client.discovery.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.madrigal.api.MadException;
import org.madrigal.client.discovery.Problem;
import org.madrigal.topology.Port;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;

/** Collects the problems of a discovery, and writes their messages. */
final class Problems {
    private final List<Supplier<Problem>> found = new ArrayList<>();
    private final Listener listener;

    /** Hears of each request that timed out. */
    interface Listener {
        /** The request was for the port's node, or with {@code behind} for the node at the other end of its link. */
        void timedOut(MadException failure, Port port, boolean behind);
    }

    Problems(Listener listener) {
        this.listener = listener;
    }

    /** The messages are made last, when the names of the nodes in them are known. */
    List<Problem> list() {
        return found.stream().map(Supplier::get).toList();
    }

    void failed(MadException failure, Port asked) {
        failed(failure, asked, false);
    }

    void failedBehind(MadException failure, Port near) {
        failed(failure, near, true);
    }

    void tooFar(DirectedRoute route, Port near) {
        add(
                Problem.Kind.TOO_FAR,
                route,
                () -> near + " at route " + route + " leads past the " + DirectedRoute.MAX_HOPS
                        + " hops of a directed route");
    }

    void otherPlane(int plane) {
        add(
                Problem.Kind.OTHER_PLANE,
                DirectedRoute.of(plane),
                () -> "port " + plane
                        + " of the local adapter leads to a plane of switches that this port cannot reach: open it as a port of its own");
    }

    void invalidNodeInfo(DirectedRoute route, NodeInfo info) {
        add(
                Problem.Kind.BAD_ANSWER,
                route,
                () -> "the node at route " + route + " gives an impossible type or port: " + info);
    }

    void duplicate(DirectedRoute route, NodeInfo second, DirectedRoute first) {
        String message = "the nodes at routes " + first + " and " + route + " both have the GUID "
                + second.get(NodeInfo.NODE_GUID);
        found.add(() -> new Met(Problem.Kind.DUPLICATE_GUID, route, message, Optional.of(second)));
    }

    void moved(DirectedRoute route, Port port, DirectedRoute before) {
        add(Problem.Kind.CABLE_MOVED, route, () -> port + " moved from route " + before + " to route " + route);
    }

    void replugged(DirectedRoute route, Port near) {
        add(Problem.Kind.CABLE_MOVED, route, () -> near + " was plugged into another port, now at route " + route);
    }

    private void failed(MadException failure, Port port, boolean behind) {
        boolean silent = failure.reason() == MadException.Reason.TIMED_OUT;
        String message = String.valueOf(failure.getMessage());
        add(
                silent ? Problem.Kind.SILENT : Problem.Kind.BAD_ANSWER,
                failure.request().mad().route(),
                () -> message + " (" + (behind ? "behind " + port : port.node()) + ")");
        if (silent) {
            listener.timedOut(failure, port, behind);
        }
    }

    private void add(Problem.Kind kind, DirectedRoute route, Supplier<String> message) {
        found.add(() -> new Met(kind, route, message.get(), Optional.empty()));
    }

    private record Met(Kind kind, DirectedRoute route, String message, Optional<NodeInfo> node) implements Problem {}
}
