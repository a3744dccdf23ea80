package org.madrigal.monitor.internal.checks;

import java.util.Optional;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

final class DuplicateGuid implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "duplicate-guid",
                Finding.Severity.CRITICAL,
                "Unplug one of the two, and give it a GUID of its own with its firmware tool.");
    }

    @Override
    public void run(Inspection sweep) {
        Topology topology = sweep.topology();
        SweepInspection.factsOf(sweep).fabric().duplicates().forEach((id, problem) -> {
            Optional<End> far = problem.node()
                    .map(info -> new End(info.get(NodeInfo.NODE_GUID), info.get(NodeInfo.LOCAL_PORT), ""));
            String first = far.flatMap(end -> topology.node(end.node()))
                    .map(node -> "; the first is " + End.of(Ports.cabled(node.mainPort())))
                    .orElse("");
            Port near = id.in(topology).orElseThrow();
            boolean toSwitch = problem.node()
                    .filter(info -> info.nodeType() == NodeType.SWITCH)
                    .isPresent();
            SweepInspection.report(
                    sweep, SweepInspection.linkScope(near, toSwitch), near, far, problem.message() + first);
        });
        for (Node node : topology.nodes()) {
            for (Port port : node.endPorts()) {
                topology.port(port.guid())
                        .filter(first -> !Ports.arePlanes(first, port) && Ports.isSeen(first) && Ports.isSeen(port))
                        .ifPresent(first -> EndPortFault.report(
                                sweep, port, "the port GUID " + port.guid() + " is also that of " + End.of(first)));
            }
        }
    }
}
