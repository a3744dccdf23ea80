package org.madrigal.checks.structure.internal;

import java.util.stream.Collectors;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Component;

/** Nodes that somebody has given one name. */
@Component
public final class DuplicateName implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "duplicate-name",
                Finding.Severity.WARNING,
                "Give each host a name of its own, or tell the nodes apart in the node name map.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        sweep.topology().nodes().stream()
                .collect(Collectors.groupingBy(node -> node.name().strip()))
                .forEach((name, nodes) -> {
                    if (nodes.size() > 1
                            && !name.isEmpty()
                            && !NodeNames.hasFactoryName(nodes.get(0))
                            && !NodeNames.isOfUnnamedHost(nodes.get(0))) {
                        nodes.stream()
                                .filter(node -> Tree.isReached(node) && !node.isAggregationNode())
                                .forEach(node -> sweep.report(node, nodes.size() + " nodes have this name"));
                    }
                });
    }
}
