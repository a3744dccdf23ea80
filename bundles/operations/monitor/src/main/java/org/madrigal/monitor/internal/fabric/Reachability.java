package org.madrigal.monitor.internal.fabric;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/**
 * Which end ports of a discovered fabric can be reached, and how. A switch whose firmware hangs hides what is behind it from
 * discovery, but may well go on forwarding. So hidden ports are asked by LID, ring by ring, while the sweep builds this object.
 * It does not change after that.
 */
public final class Reachability {
    private final DiscoveredFabric fabric;

    /** What LID-routed packets may get to, since no link on the way is known to be down or inactive. */
    private final Set<Port> routed;

    private final Set<Guid> duplicateNodes = new HashSet<>();

    /** Not seen, though a port that was seen has its link to them up. */
    private final Set<Port> silent = new LinkedHashSet<>();

    private final Set<Port> asked = new LinkedHashSet<>();
    private final Set<Port> heard = new HashSet<>();

    public Reachability(DiscoveredFabric fabric) {
        this.fabric = fabric;
        Port origin = fabric.topology().origin();
        routed = origin.lid().isUnicast() && (origin.node().isSwitch() || isActive(origin))
                ? Reach.from(origin, Reachability::isActive)
                : Set.of();
        fabric.duplicates()
                .values()
                .forEach(problem -> problem.node().ifPresent(it -> duplicateNodes.add(it.get(NodeInfo.NODE_GUID))));
        fabric.deadEnds().forEach(port -> port.peer().ifPresent(peer -> silent.add(peer.endPort())));
    }

    public DiscoveredFabric fabric() {
        return fabric;
    }

    /**
     * The hidden ports to ask next; none at the end. One switch that does not answer is passed, and two in a row are not, so
     * that a dead part of the fabric costs no request for each of its nodes.
     */
    public List<Port> nextToAsk() {
        Stream<Port> besideHeard = heard.stream().flatMap(Reachability::behind).filter(asked::contains);
        List<Port> next = Stream.of(silent.stream(), heard.stream(), besideHeard)
                .flatMap(ports -> ports)
                .flatMap(Reachability::behind)
                .filter(port -> !Ports.isSeen(port) && !silent.contains(port) && !asked.contains(port))
                .filter(port -> canAddress(port) && !fabric.isClaimed(port.lid()))
                .distinct()
                .sorted(Comparator.comparingInt(port -> port.node().index()))
                .toList();
        asked.addAll(next);
        return next;
    }

    public void heard(Port hidden) {
        heard.add(hidden);
    }

    /** The hidden ports that gave no answer at their LID. */
    public Stream<Port> unheard() {
        return asked.stream().filter(port -> !heard.contains(port));
    }

    /** Whether the end port answered discovery, or at its LID. */
    public boolean answers(Port endPort) {
        return Ports.isSeen(endPort) || heard.contains(endPort);
    }

    /** Whether nothing is known of a remembered end port, not even that a link to it is up. */
    public boolean isLost(Port endPort) {
        return !answers(endPort)
                && !silent.contains(endPort)
                && Reach.neighbours(endPort).findAny().isPresent();
    }

    /** Whether a link is known to be up or down. A host that answers has its link up. */
    public boolean knowsLink(Port port) {
        return Ports.isStateKnown(port)
                || Stream.concat(Stream.of(port), port.peer().stream()).anyMatch(heard::contains);
    }

    /** Whether an end port can be asked for counters. Where two share a LID or a GUID, a reading could be of either. */
    public boolean canAsk(Port endPort) {
        return answers(endPort) && canAddress(endPort);
    }

    /** Whether a configured fabric has a switch that only a discovery can watch, since its counters cannot be asked for. */
    public boolean hasUnaskedSwitch() {
        Topology topology = fabric.topology();
        return topology.origin().lid().isUnicast()
                && topology.nodes(NodeType.SWITCH).stream()
                        .map(Node::mainPort)
                        .anyMatch(port -> Ports.isSeen(port) && !canAsk(port));
    }

    /** All that {@link #canAsk} accepts. Switches come first, since they take longest. */
    public List<Port> agents() {
        return Ports.endPorts(fabric.topology())
                .filter(this::canAsk)
                .sorted(Comparator.comparing(port -> !port.node().isSwitch()))
                .toList();
    }

    private boolean canAddress(Port endPort) {
        return routed.contains(endPort)
                && endPort.lid().isUnicast()
                && !fabric.lidConflicts().containsKey(endPort)
                && !duplicateNodes.contains(endPort.node().guid());
    }

    private static Stream<Port> behind(Port endPort) {
        return endPort.node().isSwitch() ? Reach.neighbours(endPort) : Stream.empty();
    }

    private static boolean isActive(Port port) {
        return !Ports.isDown(port)
                && !Ports.isInactive(port)
                && port.peer().filter(Ports::isInactive).isEmpty();
    }
}
