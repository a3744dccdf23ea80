package org.madrigal.monitor.internal.fabric;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

/** Follows cables through switches. */
final class Reach {
    private Reach() {}

    /** The end ports that the start leads to, itself first, by way of the ports that {@code leave} accepts. */
    static Set<Port> from(Port start, Predicate<Port> leave) {
        Set<Port> reached = new LinkedHashSet<>(List.of(start));
        Queue<Port> toPass = new ArrayDeque<>(reached);
        while (!toPass.isEmpty()) {
            for (Port port : Ports.ofEndPort(toPass.remove())) {
                port.peer()
                        .filter(peer -> leave.test(port))
                        .map(Port::endPort)
                        .filter(reached::add)
                        .ifPresent(toPass::add);
            }
        }
        return reached;
    }

    /** The end ports at the far end of an end port's cables. */
    static Stream<Port> neighbours(Port endPort) {
        return Ports.ofEndPort(endPort).stream()
                .flatMap(port -> port.peer().stream())
                .map(Port::endPort);
    }
}
