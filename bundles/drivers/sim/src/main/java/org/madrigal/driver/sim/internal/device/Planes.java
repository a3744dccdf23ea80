package org.madrigal.driver.sim.internal.device;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/** Finds the ports of an adapter that lead into other fabrics than one of them does, as those of a multi-plane host do. */
final class Planes {
    private Planes() {}

    static List<Integer> outOfReach(Port local) {
        if (local.node().isSwitch() || local.node().portCount() == 1) {
            return List.of();
        }
        Set<Node> reached = new HashSet<>();
        Queue<Node> toPass = switchBehind(local).collect(Collectors.toCollection(ArrayDeque::new));
        reached.addAll(toPass);
        while (!toPass.isEmpty()) {
            toPass.remove().ports().stream()
                    .flatMap(Planes::switchBehind)
                    .filter(reached::add)
                    .forEach(toPass::add);
        }
        return local.node().ports().stream()
                .filter(port -> switchBehind(port).anyMatch(node -> !reached.contains(node)))
                .map(Port::number)
                .toList();
    }

    private static Stream<Node> switchBehind(Port port) {
        return port.peer().map(Port::node).filter(Node::isSwitch).stream();
    }
}
