package org.madrigal.checks.structure.internal;

import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Component;

/** A node whose name does not say where it is. */
@Component
public final class FactoryName implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "factory-name",
                Finding.Severity.WARNING,
                "On a host, enable rdma-ndd and give it a host name. For an unmanaged switch, add a line to the node name map.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        for (Node node :
                sweep.topology().nodes().stream().filter(Tree::isReached).toList()) {
            if (NodeNames.hasFactoryName(node) && !node.isAggregationNode()) {
                sweep.report(node, "it has its factory name");
            } else if (!node.isSwitch() && NodeNames.isOfUnnamedHost(node)) {
                sweep.report(node, "its host has no name");
            }
        }
    }
}
