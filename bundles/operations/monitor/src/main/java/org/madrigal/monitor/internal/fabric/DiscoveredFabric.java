package org.madrigal.monitor.internal.fabric;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Problem;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;

/** The fabric as of one discovery: what answered, and what is remembered but missing. Immutable. */
public final class DiscoveredFabric {
    private final Topology topology;
    private final NodeNameMap names;
    private final Instant time;
    private final List<String> otherPlanes;
    private final Map<PortId, Problem> duplicates = new HashMap<>();
    private final Map<Port, Port> lidConflicts = new HashMap<>();
    private final List<Port> downPorts = new ArrayList<>();
    private final List<Port> inactivePorts = new ArrayList<>();
    private final List<Port> deadEnds = new ArrayList<>();
    private final Set<Lid> claimedLids = new HashSet<>();

    public DiscoveredFabric(
            Discovered found, Optional<Topology> known, Forget forget, NodeNameMap names, Instant time) {
        this.names = names;
        this.time = time;
        otherPlanes = found.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.OTHER_PLANE)
                .map(Problem::message)
                .toList();
        placeDuplicates(found);
        topology = names.applyTo(
                known.map(old -> merge(found.topology(), old, forget)).orElse(found.topology()));
        Ports.all(topology).forEach(this::classify);
        findLidConflicts();
    }

    /** Only switches forward SMPs, and a directed route has a limited number of hops. */
    public static boolean canProbeFrom(Port port) {
        return port.route()
                .filter(route -> port.node().isSwitch() ? route.hops() < DirectedRoute.MAX_HOPS : route.hops() == 0)
                .isPresent();
    }

    public Topology topology() {
        return topology;
    }

    /** The node name map, which the topology has its names from. */
    public NodeNameMap names() {
        return names;
    }

    public Instant time() {
        return time;
    }

    /** A line for each plane of the local port that discovery did not reach. */
    public List<String> otherPlanes() {
        return otherPlanes;
    }

    /** The duplicate GUIDs, by the port that leads to the duplicate. */
    public Map<PortId, Problem> duplicates() {
        return duplicates;
    }

    /** For each end port that shares its LID, another port with that LID. */
    public Map<Port, Port> lidConflicts() {
        return lidConflicts;
    }

    /** The ports that had a cable and say that it is down. */
    public List<Port> downPorts() {
        return downPorts;
    }

    public List<Port> inactivePorts() {
        return inactivePorts;
    }

    /** The ports whose link is up, but behind which nothing answered. */
    public List<Port> deadEnds() {
        return deadEnds;
    }

    /** Whether a port that answered has this LID, so that a remembered port no longer does. */
    boolean isClaimed(Lid lid) {
        return claimedLids.contains(lid);
    }

    /** No old cable is put back into a port that leads to a duplicate. */
    private Topology merge(Topology found, Topology known, Forget forget) {
        Topology all = TopologyMerger.merge(found, known, port -> !duplicates.containsKey(PortId.of(port)));
        return forget.equals(Forget.NOTHING) ? all : TopologyMerger.merge(found, all, forget.keepsIn(all));
    }

    private void placeDuplicates(Discovered found) {
        Map<DirectedRoute, Problem> byRoute = new HashMap<>();
        found.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.DUPLICATE_GUID)
                .forEach(problem -> byRoute.put(problem.route(), problem));
        if (!byRoute.isEmpty()) {
            Ports.all(found.topology()).filter(DiscoveredFabric::canProbeFrom).forEach(port -> {
                Problem problem = byRoute.get(port.route().orElseThrow().then(port.number()));
                if (problem != null) {
                    duplicates.put(PortId.of(port), problem);
                }
            });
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
            return;
        }
        if (Ports.isInactive(port)) {
            inactivePorts.add(port);
        }
        if (port.peer().filter(Ports::isSeen).isEmpty()
                && canProbeFrom(port)
                && !duplicates.containsKey(PortId.of(port))) {
            deadEnds.add(port);
        }
    }

    private void findLidConflicts() {
        Map<Lid, Port> owners = new HashMap<>();
        Ports.endPorts(topology)
                .filter(port -> Ports.isSeen(port) && port.lid().isUnicast())
                .forEach(port -> {
                    for (int path = 0; path < 1 << port.lmc(); path++) {
                        Port first = owners.putIfAbsent(Lid.of(port.lid().value() + path), port);
                        if (first != null && !Ports.arePlanes(first, port)) {
                            lidConflicts.putIfAbsent(port, first);
                            lidConflicts.putIfAbsent(first, port);
                        }
                    }
                });
        claimedLids.addAll(owners.keySet());
    }
}
