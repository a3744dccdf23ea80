package org.madrigal.monitor.internal.plan;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Topology;

/** Tells the planned nodes that are missing from those that may be behind a silent or cut-off one. */
final class AbsentNodes {
    private AbsentNodes() {}

    /** Absent nodes that are planned to be cabled to each other are judged together, by the ports that should lead to them. */
    static Set<PlannedNode> missing(List<PlannedNode> planned, Topology fabric) {
        boolean seesAll = Ports.all(fabric).noneMatch(port -> Sight.at(port) == Sight.UNSEEN_CABLE);
        Set<PlannedNode> visited = new HashSet<>();
        Set<PlannedNode> missing = new LinkedHashSet<>();
        for (PlannedNode first : planned) {
            if (first.match().isPresent() || !visited.add(first)) {
                continue;
            }
            List<PlannedNode> group = new ArrayList<>(List.of(first));
            Set<Sight> border = EnumSet.noneOf(Sight.class);
            for (int at = 0; at < group.size(); at++) {
                for (PlannedPort port : group.get(at).ports().values()) {
                    if (port.farNode().match().isPresent()) {
                        border.add(port.far().actual().map(Sight::at).orElse(Sight.EMPTY));
                    } else if (visited.add(port.farNode())) {
                        group.add(port.farNode());
                    }
                }
            }
            boolean seenWithout = border.contains(Sight.EMPTY) || border.contains(Sight.CABLE);
            if (border.isEmpty() ? seesAll : seenWithout && !border.contains(Sight.UNSEEN_CABLE)) {
                missing.addAll(group);
            }
        }
        return missing;
    }
}
