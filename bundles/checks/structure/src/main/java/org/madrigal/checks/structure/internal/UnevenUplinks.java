package org.madrigal.checks.structure.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** One finding for each uplink that a switch has fewer than its like, at the port where it belongs. */
@Component
public final class UnevenUplinks implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "uneven-uplinks",
                Finding.Severity.WARNING,
                "Lay the missing cable, or reseat it if it is there. Until then the switch has less bandwidth than its like.");
    }

    @Override
    public void run(Inspection sweep) {

        Tree.of(sweep).stream()
                .flatMap(UplinkShortage::in)
                .filter(shortage -> shortage.shortBy() > 0)
                .forEach(shortage -> {
                    Map<Port, Optional<Node>> cables = shortage.cablesToAdd();
                    List<Inspection.Report> reports = cables.isEmpty()
                            ? List.of(sweep.report(shortage.node(), shortage.counts() + ", and no free port"))
                            : cables.entrySet().stream()
                                    .map(cable -> sweep.report(
                                            cable.getKey(),
                                            shortage.counts()
                                                    + cable.getValue()
                                                            .map(upper ->
                                                                    ": add one to " + NodeNames.shortName(upper.name()))
                                                            .orElse("")))
                                    .toList();
                    reports.get(0)
                            .explains(Oversubscription.KIND, shortage.node().mainPort());
                });
    }
}
