package org.madrigal.checks.structure.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.checks.structure.internal.shape.MisplacedUplink;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.checks.structure.internal.shape.UplinkShortage;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Component;

/** One finding for each uplink that a switch has fewer than its like, at the port where it belongs, or has on the wrong spine. */
@Component
public final class UnevenUplinks implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "uneven-uplinks",
                Finding.Severity.WARNING,
                "Lay or move the cable, or reseat it if it is there. Until then the switch has less bandwidth than its like.");
    }

    @Override
    public void run(Inspection sweep) {

        Tree.of(sweep)
                .ifPresent(tree -> UplinkShortage.in(tree).forEach(shortage -> {
                    if (shortage.shortBy() > 0) {
                        report(shortage, sweep);
                    }
                    MisplacedUplink.of(shortage, tree).ifPresent(uplink -> report(uplink, sweep));
                }));
    }

    private static void report(UplinkShortage shortage, Inspection sweep) {
        Map<Port, Optional<Node>> cables = shortage.cablesToAdd();
        List<Inspection.Report> reports = cables.isEmpty()
                ? List.of(sweep.report(shortage.node(), shortage.counts() + ", and no free port"))
                : cables.entrySet().stream()
                        .map(cable -> sweep.report(
                                cable.getKey(), shortage.counts() + toDo(cable.getKey(), cable.getValue())))
                        .toList();
        reports.get(0).explains(Oversubscription.KIND, shortage.node().mainPort());
    }

    private static String toDo(Port port, Optional<Node> upper) {
        return upper.map(node -> (port.isLinked() ? ": this port's cable belongs at " : ": add one to ") + name(node))
                .orElse("");
    }

    private static void report(MisplacedUplink uplink, Inspection sweep) {
        String right = name(uplink.belongsAt());
        sweep.report(
                uplink.port(),
                uplink.linksThere() + " links to " + name(Tree.across(uplink.port())) + " and "
                        + uplink.linksWhereItBelongs() + " to " + right
                        + ", where its like spread them evenly: move this one to " + right);
    }

    private static String name(Node node) {
        return NodeNames.shortName(node.name());
    }
}
