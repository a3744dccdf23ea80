package org.madrigal.monitor.internal;

import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/** Compares cables with a plan, by node GUID and port number. */
final class PlanCheck {
    private PlanCheck() {}

    static void run(Topology plan, Topology fabric, Findings findings) {
        cables(fabric)
                .filter(port -> !DiscoveredFabric.isDown(port) && !hasCable(plan, port))
                .forEach(port -> {
                    String detail = PortId.of(port)
                            .in(plan)
                            .flatMap(Port::peer)
                            .map(planned -> "the plan has it lead to " + End.of(planned))
                            .orElse("the cable is not in the plan");
                    findings.add(Kind.PLAN_MISMATCH, port, detail);
                });
        cables(plan)
                .filter(port -> !hasCable(fabric, port))
                .forEach(port -> findings.add(Kind.PLAN_MISMATCH, port, "the planned cable is missing"));
    }

    /** One end of each cable. */
    private static Stream<Port> cables(Topology topology) {
        return topology.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.isLinked() && Findings.leadingEnd(port) == port);
    }

    private static boolean hasCable(Topology topology, Port foreign) {
        return PortId.of(foreign)
                .in(topology)
                .filter(port -> !DiscoveredFabric.isDown(port))
                .flatMap(Port::peer)
                .map(PortId::of)
                .equals(foreign.peer().map(PortId::of));
    }
}
