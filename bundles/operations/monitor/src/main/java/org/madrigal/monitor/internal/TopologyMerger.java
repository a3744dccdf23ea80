package org.madrigal.monitor.internal;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyBuilder;

/**
 * Adds to what a discovery found the cables that were there before, as long as neither of their ports has a new one,
 * and the nodes that they lead to. What is added has no route and no PortInfo.
 */
final class TopologyMerger {
    private final TopologyBuilder builder = Topology.builder();
    private final Topology known;
    private final Set<PortId> taken;
    private final Queue<Node> toExtend = new ArrayDeque<>();
    private boolean added;

    private TopologyMerger(Topology known, Set<PortId> taken) {
        this.known = known;
        this.taken = taken;
    }

    /** No old cable is put back into the ports that are {@code taken}. */
    static Topology merge(Topology found, Topology known, Set<PortId> taken) {
        if (!lacksAnyCable(found, known)) {
            return found;
        }
        var merger = new TopologyMerger(known, taken);
        merger.copy(found);
        while (!merger.toExtend.isEmpty()) {
            Node node = merger.toExtend.remove();
            node.ports().forEach(merger::restoreCable);
        }
        return merger.added ? merger.builder.build() : found;
    }

    private static boolean lacksAnyCable(Topology found, Topology known) {
        return found.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .anyMatch(port -> !port.isLinked()
                        && PortId.of(port).in(known).filter(Port::isLinked).isPresent());
    }

    private void copy(Topology found) {
        found.nodes().forEach(this::add);
        for (Node node : found.nodes()) {
            for (Port end : node.endPorts()) {
                end.route().ifPresent(route -> builder.route(own(end), route));
                end.info().ifPresent(info -> builder.info(own(end), info));
            }
            for (Port port : node.ports()) {
                Port copy = own(port);
                builder.rate(copy, port.width(), port.speed());
                port.info().ifPresent(info -> builder.info(copy, info));
                port.peer().ifPresent(peer -> builder.link(copy, own(peer)));
            }
        }
        builder.origin(own(found.origin()));
    }

    private void add(Node original) {
        Node node = builder.add(original.info());
        builder.describe(node, original.description());
        original.switchInfo().ifPresent(info -> builder.switchInfo(node, info));
        original.endPorts().forEach(end -> address(node.port(end.number()), end));
        toExtend.add(node);
    }

    private void restoreCable(Port near) {
        Port oldNear = isFree(near) ? PortId.of(near).in(known).orElse(null) : null;
        Port oldFar = oldNear == null ? null : oldNear.peer().orElse(null);
        if (oldNear == null || oldFar == null) {
            return;
        }
        if (builder.node(oldFar.node().guid()).isEmpty()
                && builder.hasRoomFor(oldFar.node().info())) {
            add(oldFar.node());
        }
        Port far = builder.node(oldFar.node().guid())
                .filter(node -> node.hasPort(oldFar.number()))
                .map(node -> node.port(oldFar.number()))
                .filter(this::isFree)
                .orElse(null);
        if (far != null) {
            builder.link(near, far, oldNear.width(), oldNear.speed());
            restoreAddress(near, oldNear);
            restoreAddress(far, oldFar);
            added = true;
        }
    }

    /** Discovery learns nothing of an adapter's second port while that is down. */
    private void restoreAddress(Port port, Port old) {
        if (port.route().isEmpty()) {
            address(port, old);
        }
    }

    private void address(Port port, Port from) {
        builder.guid(port, from.guid()).lid(port, from.lid(), from.lmc());
    }

    private boolean isFree(Port port) {
        return !port.isLinked() && !taken.contains(PortId.of(port));
    }

    private Port own(Port original) {
        return builder.node(original.node().guid()).orElseThrow().port(original.number());
    }
}
