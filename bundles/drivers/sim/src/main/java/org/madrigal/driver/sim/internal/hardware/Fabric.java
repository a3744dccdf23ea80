package org.madrigal.driver.sim.internal.hardware;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/** The nodes, ports and cables of a topology. They start as hardware does: links trained, and nothing configured. */
public final class Fabric {
    private final Topology topology;
    private final Wiring wiring;
    private final List<SimNode> nodes;
    private final Map<Guid, SimPort> byPortGuid = new HashMap<>();

    public Fabric(Topology topology, EventLoop clock) {
        this.topology = topology;
        long start = clock.nanoTime();
        DoubleSupplier seconds = () -> (clock.nanoTime() - start) / 1e9;
        var defaults = new PowerOnDefaults();
        wiring = new Wiring(topology.nodes().stream()
                .mapToInt(node -> Wiring.idsFor(node.portCount()))
                .sum());
        nodes = topology.nodes().stream()
                .map(node -> new SimNode(node, defaults, wiring, seconds))
                .toList();
        for (Node node : topology.nodes()) {
            node.ports().forEach(end -> end.peer().ifPresent(peer -> port(end).cableTo(port(peer))));
            node.endPorts().forEach(end -> byPortGuid.putIfAbsent(port(end).guid(), port(end)));
        }
    }

    public Topology topology() {
        return topology;
    }

    public Wiring wiring() {
        return wiring;
    }

    public List<SimNode> nodes() {
        return nodes;
    }

    /** Throws an {@link IllegalArgumentException} if no node has this GUID. */
    public SimNode node(Guid guid) {
        return topology.node(guid)
                .map(described -> nodes.get(described.index()))
                .orElseThrow(() -> new IllegalArgumentException("the fabric has no node " + guid));
    }

    public SimPort port(Port described) {
        return nodes.get(described.node().index()).port(described.number());
    }

    public Optional<SimPort> endPort(Guid portGuid) {
        return Optional.ofNullable(byPortGuid.get(portGuid));
    }

    /** The ports with a LID and queue pairs, node by node. */
    public Stream<SimPort> endPorts() {
        return nodes.stream().flatMap(node -> node.endPorts().stream());
    }
}
