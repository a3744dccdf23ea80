package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/** Compares cables with the plan, by node GUID and port number. */
final class PlanMismatch implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "plan-mismatch",
                Finding.Severity.WARNING,
                "Move the cable to where the plan has it, or take the fabric as it is with fabric:plan save.");
    }

    @Override
    public void run(Inspection sweep) {
        if (sweep.plan().isEmpty()) {
            sweep.judgesOnly(port -> true);
        } else if (!Ports.isLocalPortDown(sweep.topology())) {
            sweep.judgesOnly(port -> !isUnseen(port));
            compare(sweep.plan().get(), sweep);
        }
    }

    private static boolean isUnseen(Port port) {
        return port.isLinked() && !Ports.isStateKnown(port);
    }

    private static void compare(Topology plan, Inspection sweep) {
        Topology fabric = sweep.topology();
        Ports.cables(fabric)
                .filter(port -> !isUnseen(port) && !Ports.isDown(port) && !hasCable(plan, port))
                .forEach(port -> sweep.report(
                        port,
                        PortId.of(port)
                                .in(plan)
                                .flatMap(Port::peer)
                                .map(planned -> "the plan has it lead to " + End.of(planned))
                                .orElse("the cable is not in the plan")));
        Ports.cables(plan)
                .filter(port -> !hasCable(fabric, port)
                        && PortId.of(port)
                                .in(fabric)
                                .filter(PlanMismatch::isUnseen)
                                .isEmpty())
                .forEach(port -> sweep.report(port, "the planned cable is missing"));
    }

    private static boolean hasCable(Topology topology, Port foreign) {
        return PortId.of(foreign)
                .in(topology)
                .filter(port -> !Ports.isDown(port))
                .flatMap(Port::peer)
                .map(PortId::of)
                .equals(foreign.peer().map(PortId::of));
    }
}
