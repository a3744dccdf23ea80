package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.fabric.Outage;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

final class Unreachable implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "unreachable",
                Finding.Severity.CRITICAL,
                "See that the switch has power, and that its cables to other switches are seated. If all of it is gone for good, run fabric:sweep --forget.");
    }

    @Override
    public void run(Inspection sweep) {
        if (Ports.isLocalPortDown(sweep.topology())) {
            return;
        }
        Reachability reach = SweepInspection.factsOf(sweep).survey().reach();
        // An outage that has become a part of a larger one stands, as its effect.
        sweep.judgesOnly(head -> !reach.isLost(head));
        for (Outage outage : Outage.allIn(reach)) {
            Inspection.Report report = sweep.report(outage.head().node(), describe(outage));
            for (Port lost : outage.lost()) {
                report.affects(lost);
                report.explains(Finding.Kind.UNREACHABLE.toString(), lost);
                report.explains(Finding.Kind.NO_SM.toString(), lost);
                for (Port port : Ports.ofEndPort(lost)) {
                    report.explains(Finding.Kind.LINK_DOWN.toString(), port);
                    if (Ports.isDown(port)) {
                        report.explains(Finding.Kind.PLAN_MISMATCH.toString(), port);
                    }
                }
            }
        }
    }

    private static String describe(Outage outage) {
        List<Node> others = outage.lost().stream()
                .map(Port::node)
                .filter(node -> node != outage.head().node() && !node.isAggregationNode())
                .distinct()
                .toList();
        String behind = Stream.of(
                        list(others.stream().filter(Node::isSwitch), "switch", "switches"),
                        list(others.stream().filter(node -> !node.isSwitch()), "host", "hosts"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" and "));
        if (!outage.lost().contains(outage.head())) {
            return "beyond it, nothing reaches " + (behind.isEmpty() ? "its aggregation node" : behind);
        }
        return "nothing reaches it" + (behind.isEmpty() ? "" : ", nor " + behind);
    }

    private static Optional<String> list(Stream<Node> nodes, String one, String many) {
        List<String> names = nodes.map(Names::of).sorted().toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(names.size() + " " + (names.size() == 1 ? one : many) + " (" + Names.list(names) + ")");
    }
}
