package org.madrigal.client.discovery.internal;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.madrigal.api.MadException;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.TopologyBuilder;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;

/** Probes the far end of a port, and adds the node and the link to the topology. */
final class LinkProber {
    private final TopologyBuilder builder;
    private final Problems problems;
    private final Consumer<Query<?>> queries;
    private final Listener listener;
    private final boolean crossCheck;
    private final AtomicInteger nodeCount = new AtomicInteger();

    LinkProber(
            TopologyBuilder builder,
            Problems problems,
            Consumer<Query<?>> queries,
            Listener listener,
            boolean crossCheck) {
        this.crossCheck = crossCheck;
        this.builder = builder;
        this.problems = problems;
        this.queries = queries;
        this.listener = listener;
    }

    static DirectedRoute routeTo(Port port) {
        return port.route().orElseThrow();
    }

    /** Only switches pass SMPs on. */
    static boolean canProbeFrom(Port port) {
        return port.node().isSwitch() || routeTo(port).hops() == 0;
    }

    int nodeCount() {
        return nodeCount.get();
    }

    void startAt(NodeInfo local) {
        Port origin = add(local).port(local.nodeType() == NodeType.SWITCH ? 0 : local.get(NodeInfo.LOCAL_PORT));
        builder.origin(origin).route(origin, DirectedRoute.LOCAL);
        listener.reached(origin, true);
    }

    /** Does nothing if the link was meanwhile found from its other end. */
    void probe(Port near) {
        if (near.isLinked()) {
            return;
        }
        if (routeTo(near).hops() == DirectedRoute.MAX_HOPS) {
            problems.tooFar(routeTo(near), near);
            return;
        }
        queries.accept(new Query<>(
                NodeInfo.TYPE,
                0,
                through(near),
                info -> found(near, info),
                failure -> problems.failedBehind(failure, near)));
    }

    private void found(Port near, NodeInfo info) {
        int entry = info.get(NodeInfo.LOCAL_PORT);
        Node known = builder.node(info.get(NodeInfo.NODE_GUID)).orElse(null);
        if (info.nodeType() == NodeType.UNKNOWN || entry == 0 || entry > info.get(NodeInfo.NUM_PORTS)) {
            problems.invalidNodeInfo(through(near), info);
        } else if (known == null) {
            join(near, add(info).port(entry), info, true);
        } else if (known.type() != info.nodeType() || known.portCount() != info.get(NodeInfo.NUM_PORTS)) {
            problems.duplicate(through(near), info, routeTo(known.mainPort()));
        } else if (known.port(entry).peer().filter(peer -> peer != near).isPresent()) {
            checkEarlierLink(near, known.port(entry), info);
        } else if (crossCheck && !known.port(entry).isLinked() && canCrossCheck(known)) {
            checkFromFarEnd(near, known.port(entry), info);
        } else {
            join(near, known.port(entry), info, false);
        }
    }

    private static boolean canCrossCheck(Node node) {
        return node.isSwitch() && routeTo(node.mainPort()).hops() < DirectedRoute.MAX_HOPS;
    }

    /** Probes the link from the known switch. If that probe does not reach {@code near}, two switches share a GUID. */
    private void checkFromFarEnd(Port near, Port far, NodeInfo info) {
        Consumer<Boolean> decide = same -> {
            if (!same) {
                problems.duplicate(through(near), info, routeTo(far));
            } else if (far.peer().filter(peer -> peer != near).isPresent()) {
                checkEarlierLink(near, far, info);
            } else {
                join(near, far, info, false);
            }
        };
        // No response proves a duplicate GUID only if the known switch's port has no link.
        Consumer<MadException> askForLink = silence -> queries.accept(new Query<>(
                PortInfo.TYPE,
                far.number(),
                routeTo(far),
                port -> decide.accept(port.physicalState() == PhysicalState.LINK_UP),
                failure -> decide.accept(true)));
        queries.accept(
                new Query<>(NodeInfo.TYPE, 0, through(far), back -> decide.accept(isFrom(near, back)), askForLink));
    }

    private static boolean isFrom(Port port, NodeInfo answer) {
        return answer.get(NodeInfo.NODE_GUID).equals(port.node().guid())
                && answer.get(NodeInfo.LOCAL_PORT) == port.number();
    }

    /**
     * Handles a second port that leads to {@code far}. If the first still leads there, two nodes share a GUID; if not,
     * the cable was moved.
     */
    private void checkEarlierLink(Port near, Port far, NodeInfo info) {
        Port earlier = far.peer().orElseThrow();
        // Ask from the end that is closer to the origin, since the route to the other crosses the cable in doubt.
        Port from =
                canProbeFrom(earlier) && routeTo(earlier).hops() <= routeTo(far).hops() ? earlier : far;
        Port expected = from.peer().orElseThrow();
        DirectedRoute before = from == earlier ? through(earlier) : routeTo(far);
        Runnable moved = () -> {
            problems.moved(through(near), far, before);
            builder.unlink(far);
            if (from == earlier && before.equals(routeTo(far))) {
                builder.route(far, through(near));
            }
            join(near, far, info, false);
        };
        Consumer<NodeInfo> compare = again -> {
            if (isFrom(expected, again)) {
                problems.duplicate(through(near), info, before);
            } else {
                moved.run();
            }
        };
        queries.accept(new Query<>(NodeInfo.TYPE, 0, through(from), compare, failure -> moved.run()));
    }

    private void join(Port near, Port far, NodeInfo info, boolean newNode) {
        if (near.peer().filter(peer -> peer != far).isPresent()) {
            problems.replugged(through(near), near);
            builder.unlink(near);
        }
        builder.link(near, far);
        if (far.route().isEmpty()) {
            builder.guid(far, info.get(NodeInfo.PORT_GUID)).route(far, through(near));
            listener.reached(far.endPort(), newNode);
        }
    }

    private Node add(NodeInfo info) {
        nodeCount.incrementAndGet();
        return builder.add(info);
    }

    private static DirectedRoute through(Port port) {
        return routeTo(port).then(port.number());
    }

    interface Listener {
        /** Called once for each end port, when it has its route. */
        void reached(Port port, boolean newNode);
    }
}
