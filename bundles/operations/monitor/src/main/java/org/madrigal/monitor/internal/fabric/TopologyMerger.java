package org.madrigal.monitor.internal.fabric;

import java.util.List;
import java.util.function.Predicate;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyBuilder;

/**
 * Adds to what a discovery found the cables that were there before, as long as neither of their ports has a new one,
 * with the nodes that they join. What is added has no route and no PortInfo. A node that gave no
 * description keeps its old one.
 */
final class TopologyMerger {
    private final TopologyBuilder builder = Topology.builder();
    private final Predicate<Port> keep;
    private boolean added;

    private TopologyMerger(Predicate<Port> keep) {
        this.keep = keep;
    }

    /** A known cable is put back only if {@code keep} accepts both of its ports. */
    static Topology merge(Topology found, Topology known, Predicate<Port> keep) {
        List<Port> missing = Ports.cables(known)
                .filter(port -> PortId.of(port).in(found).filter(Port::isLinked).isEmpty())
                .toList();
        List<Node> namedBefore = found.nodes().stream()
                .filter(node -> node.name().isEmpty())
                .flatMap(node -> known.node(node.guid()).stream())
                .filter(old -> !old.description().text().isEmpty())
                .toList();
        if (missing.isEmpty() && namedBefore.isEmpty()) {
            return found;
        }
        var merger = new TopologyMerger(keep);
        merger.copy(found);
        missing.forEach(port -> merger.restoreCable(port, port.peer().orElseThrow()));
        namedBefore.forEach(
                old -> merger.builder.describe(merger.builder.node(old.guid()).orElseThrow(), old.description()));
        return merger.added || !namedBefore.isEmpty() ? merger.builder.build() : found;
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
    }

    private void restoreCable(Port oldNear, Port oldFar) {
        if (!isFree(oldNear) || !isFree(oldFar) || !addIfNew(oldNear.node()) || !addIfNew(oldFar.node())) {
            return;
        }
        builder.link(own(oldNear), own(oldFar), oldNear.width(), oldNear.speed());
        restoreAddress(own(oldNear), oldNear);
        restoreAddress(own(oldFar), oldFar);
        added = true;
    }

    /** Returns false if the topology is full. */
    private boolean addIfNew(Node old) {
        if (builder.node(old.guid()).isEmpty() && builder.hasRoomFor(old.info())) {
            add(old);
        }
        return builder.node(old.guid()).isPresent();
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

    private boolean isFree(Port old) {
        return keep.test(old)
                && builder.node(old.node().guid())
                        .map(node -> node.hasPort(old.number())
                                && !node.port(old.number()).isLinked())
                        .orElse(true);
    }

    private Port own(Port original) {
        return builder.node(original.node().guid()).orElseThrow().port(original.number());
    }
}
