package org.madrigal.checks.structure.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.checks.structure.internal.shape.UplinkShortage;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Component;

/** A switch with no link to one above it that most of its like are linked to. */
@Component
public final class MissingSpine implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "missing-spine",
                Finding.Severity.WARNING,
                "Cable the switch to the one that it misses. Until then some paths are longer, and minhop routing can deadlock.");
    }

    @Override
    public void run(Inspection sweep) {

        Tree.of(sweep).stream().flatMap(UplinkShortage::in).forEach(shortage -> {
            List<Node> unlinked = shortage.unlinked();
            if (!unlinked.isEmpty()) {
                Inspection.Report report = sweep.report(
                        shortage.node(),
                        "no link to "
                                + unlinked.stream()
                                        .map(upper -> NodeNames.shortName(upper.name()))
                                        .collect(Collectors.joining(", "))
                                + (shortage.shortBy() > 0 ? "; " + shortage.counts() : ""));
                shortage.cablesToAdd()
                        .forEach((port, upper) -> upper.filter(unlinked::contains)
                                .ifPresent(unused -> report.explains("uneven-uplinks", port)));
            }
        });
    }
}
