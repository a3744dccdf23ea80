package org.madrigal.monitor.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.PortState;

/** What is really so on a bench's fabric, worked out from the simulator's own state and not from any MAD. */
final class Truth {
    static final String LOCAL = "host-00001";

    final Map<Guid, String> names;
    final List<PortId> ports = new ArrayList<>();
    final Set<Guid> silent = new HashSet<>();
    final Set<PortId> erring = new HashSet<>();
    final Set<Guid> masters = new HashSet<>();
    boolean lossy;

    private final FabricControl control;
    private final Guid local;

    Truth(FabricControl control) {
        this.control = control;
        names = control.nodes();
        local = control.find(LOCAL);
        names.keySet().forEach(node -> ports.addAll(portsOf(node)));
        masters.add(local);
    }

    boolean isSwitch(Guid node) {
        return !names.get(node).startsWith("host");
    }

    List<PortId> portsOf(Guid node) {
        return IntStream.rangeClosed(1, isSwitch(node) ? 4 : 1)
                .mapToObj(port -> new PortId(node, port))
                .toList();
    }

    FabricControl.Link link(PortId port) {
        return control.link(port.node(), port.number());
    }

    PortId peer(PortId port) {
        return new PortId(link(port).peer(), link(port).peerPort());
    }

    boolean isUp(PortId port) {
        return link(port).state() != PortState.DOWN;
    }

    boolean isActive(PortId port) {
        return link(port).state() == PortState.ACTIVE;
    }

    boolean isBlind() {
        return !isUp(new PortId(local, 1));
    }

    /** The nodes that a walk by directed route can find. */
    Set<Guid> discoverable() {
        return reach(port -> isUp(port) && !silent.contains(link(port).peer()));
    }

    /** The nodes that a request to their LID gets to, silent or not. */
    Set<Guid> routable() {
        return isActive(new PortId(local, 1)) ? reach(this::isActive) : Set.of();
    }

    private Set<Guid> reach(Predicate<PortId> leave) {
        List<Guid> reached = new ArrayList<>(List.of(local));
        for (int next = 0; next < reached.size(); next++) {
            portsOf(reached.get(next)).stream()
                    .filter(leave)
                    .map(port -> link(port).peer())
                    .filter(node -> !reached.contains(node))
                    .forEach(reached::add);
        }
        return Set.copyOf(reached);
    }
}
