package org.madrigal.monitor.internal.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

/**
 * A part of the fabric that nothing reaches.
 *
 * @param head the switch to look at first: one of the lost, or else the one that they hang on
 * @param lost end ports
 */
public record Outage(Port head, List<Port> lost) {
    /** A host whose own link is seen to be down is in none, since that says all. */
    public static List<Outage> allIn(Reachability reach) {
        Map<Port, List<Port>> byHead = new LinkedHashMap<>();
        Set<Port> placed = new HashSet<>();
        for (Port start :
                Ports.endPorts(reach.fabric().topology()).filter(reach::isLost).toList()) {
            if (placed.contains(start) || (!start.node().isSwitch() && Ports.isDown(start))) {
                continue;
            }
            Set<Port> part = Reach.from(
                    start, port -> reach.isLost(port.peer().orElseThrow().endPort()));
            placed.addAll(part);
            byHead.computeIfAbsent(head(part, reach), head -> new ArrayList<>()).addAll(part);
        }
        return byHead.entrySet().stream()
                .map(it -> new Outage(it.getKey(), it.getValue()))
                .toList();
    }

    /**
     * Where most of the fabric is lost behind one switch, that switch is what is cut off. Else it is the switch at the border with the
     * most hosts, so that a dead leaf keeps its finding if a spine dies too.
     */
    private static Port head(Set<Port> part, Reachability reach) {
        List<Port> outside = part.stream()
                .flatMap(Reach::neighbours)
                .filter(port -> !part.contains(port) && port.node().isSwitch())
                .distinct()
                .toList();
        if (outside.size() == 1
                && 2 * part.size() > reach.fabric().topology().nodes().size()) {
            return outside.get(0);
        }
        return part.stream()
                .filter(port -> port.node().isSwitch())
                .max(Comparator.comparing((Port port) -> !Reach.neighbours(port).allMatch(part::contains))
                        .thenComparingLong(port -> Reach.neighbours(port)
                                .filter(end -> !end.node().isSwitch())
                                .count())
                        .thenComparing(port -> port.node().guid(), Comparator.reverseOrder()))
                .orElseGet(() -> part.iterator().next().peer().orElseThrow().endPort());
    }
}
