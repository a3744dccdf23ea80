package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Problem;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;

/** The fabric as of one discovery: what answered, what is missing, and whose counters can be asked for. */
final class DiscoveredFabric {
    private final Topology topology;
    private final Instant time;
    private final Map<PortId, Problem> duplicates = new HashMap<>();
    private final Map<Port, Port> lidConflicts = new HashMap<>();
    private final List<Port> downPorts = new ArrayList<>();
    private final List<Port> inactivePorts = new ArrayList<>();
    private final List<Port> deadEnds = new ArrayList<>();
    private final Set<Port> agents = new LinkedHashSet<>();

    DiscoveredFabric(Discovered found, @Nullable Topology known, Instant time) {
        this.time = time;
        placeDuplicates(found);
        topology =
                known == null ? found.topology() : TopologyMerger.merge(found.topology(), known, duplicates.keySet());
        topology.nodes().forEach(node -> node.ports().forEach(this::classify));
        findLidRivals();
        chooseAgents(found.topology());
    }

    /** Only switches forward SMPs, and a directed route has a limited number of hops. */
    static boolean canProbeFrom(Port port) {
        return port.route()
                .filter(route -> port.node().isSwitch() ? route.hops() < DirectedRoute.MAX_HOPS : route.hops() == 0)
                .isPresent();
    }

    Topology topology() {
        return topology;
    }

    Instant time() {
        return time;
    }

    /** The duplicate GUIDs, by the port that leads to the duplicate. */
    Map<PortId, Problem> duplicates() {
        return duplicates;
    }

    /** For each end port that shares its LID, another port with that LID. */
    Map<Port, Port> lidConflicts() {
        return lidConflicts;
    }

    /** The ports that had a cable and say that it is down. */
    List<Port> downPorts() {
        return downPorts;
    }

    List<Port> inactivePorts() {
        return inactivePorts;
    }

    /** The ports whose link is up, but behind which nothing answered. */
    List<Port> deadEnds() {
        return deadEnds;
    }

    /** The end ports to ask for counters. Switches come first, since they take longest. */
    Set<Port> agents() {
        return agents;
    }

    /** Whether an end port is among the {@link #agents}. */
    boolean canAsk(Port port) {
        return agents.contains(port);
    }

    private void placeDuplicates(Discovered found) {
        Map<DirectedRoute, Problem> byRoute = new HashMap<>();
        found.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.DUPLICATE_GUID)
                .forEach(problem -> byRoute.put(problem.route(), problem));
        for (Node node : byRoute.isEmpty() ? List.<Node>of() : found.topology().nodes()) {
            for (Port port : node.ports()) {
                Problem problem = canProbeFrom(port)
                        ? byRoute.get(port.route().orElseThrow().then(port.number()))
                        : null;
                if (problem != null) {
                    duplicates.put(PortId.of(port), problem);
                }
            }
        }
    }

    private void classify(Port port) {
        if (port.info().isEmpty()) {
            return;
        }
        if (Ports.saysDown(port)) {
            if (port.isLinked()) {
                downPorts.add(port);
            }
        } else if (port.peer().filter(Ports::isSeen).isEmpty()) {
            if (canProbeFrom(port) && !duplicates.containsKey(PortId.of(port))) {
                deadEnds.add(port);
            }
        } else if (Ports.isInactive(port)) {
            inactivePorts.add(port);
        }
    }

    private void findLidRivals() {
        for (Node node : topology.nodes()) {
            for (Port port : node.endPorts()) {
                int count = Ports.isSeen(port) && port.lid().isUnicast() ? 1 << port.lmc() : 0;
                for (int lid = port.lid().value(); lid < port.lid().value() + count; lid++) {
                    topology.port(Lid.of(lid))
                            .filter(first -> first != port && Ports.isSeen(first))
                            .ifPresent(first -> {
                                lidConflicts.putIfAbsent(port, first);
                                lidConflicts.putIfAbsent(first, port);
                            });
                }
            }
        }
    }

    /** Where two nodes share a LID or a GUID, a reading could be of either, so neither is asked. */
    private void chooseAgents(Topology found) {
        Set<Guid> ambiguous = new HashSet<>();
        duplicates
                .values()
                .forEach(problem -> problem.node().ifPresent(it -> ambiguous.add(it.get(NodeInfo.NODE_GUID))));
        Stream<Port> seen = topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> Ports.isSeen(port) && (port.node().isSwitch() || (port.isLinked() && isActive(port))));
        Stream<Port> hidden = behindSilentSwitches().stream()
                .filter(port -> found.port(port.lid()).isEmpty());
        Port origin = topology.origin();
        if (origin.lid().isUnicast() && (origin.node().isSwitch() || isActive(origin))) {
            Stream.concat(seen, hidden)
                    .filter(port -> port.lid().isUnicast() && !lidConflicts.containsKey(port))
                    .filter(port -> !ambiguous.contains(port.node().guid()))
                    .sorted(Comparator.comparing(port -> !port.node().isSwitch()))
                    .forEach(agents::add);
        }
    }

    private static boolean isActive(Port port) {
        return !Ports.isInactive(port) && !Ports.saysDown(port);
    }

    /** A switch whose firmware hangs hides its nodes from discovery, but may well go on forwarding to them. */
    private Set<Port> behindSilentSwitches() {
        Set<Port> silent = new LinkedHashSet<>();
        deadEnds.forEach(port -> port.peer().ifPresent(peer -> silent.add(peer.endPort())));
        Set<Port> hidden = new LinkedHashSet<>();
        Queue<Port> toPass = new ArrayDeque<>(silent);
        while (!toPass.isEmpty()) {
            Node node = toPass.remove().node();
            for (Port port : node.isSwitch() ? node.ports() : List.<Port>of()) {
                port.peer()
                        .map(Port::endPort)
                        .filter(end -> !Ports.isSeen(end) && !silent.contains(end) && hidden.add(end))
                        .ifPresent(toPass::add);
            }
        }
        return hidden;
    }
}
