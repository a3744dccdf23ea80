package org.madrigal.console.sim.internal;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.nodes.NodeResolver;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Guid;

/** A command on an embedded fabric. */
abstract class SimCommand extends PortCommand {
    final MadPort embedded() throws InterruptedException {
        Set<String> embedded = services(MadPort.class).stream()
                .filter(port -> port.hardware(FabricControl.class).isPresent())
                .map(MadPort::uri)
                .collect(Collectors.toSet());
        return port("embedded fabric", report -> embedded.contains(report.uri()));
    }

    final FabricControl control() throws InterruptedException {
        MadPort port = embedded();
        return port.hardware(FabricControl.class)
                .orElseThrow(() -> new CommandFailure(port.uri() + " has just closed"));
    }

    /** The one node that a text means. Its name is looked up among all the fabric's nodes, whether or not they can be reached. */
    final Guid node(String text) throws InterruptedException {
        FabricControl control = control();
        List<NodeFinder> finders = services(NodeFinder.class);
        NodeNameMap map = finders.isEmpty() ? NodeNameMap.EMPTY : finders.get(0).nameMap(this::warn);
        List<Guid> mapped = control.nodes().keySet().stream()
                .filter(guid -> map.name(guid)
                        .filter(name -> NodeNames.isCalled(name, text))
                        .isPresent())
                .toList();
        if (mapped.size() > 1) {
            throw new CommandFailure(
                    "'" + text + "' is ambiguous: the node name map has it for " + mapped.size() + " nodes");
        }
        if (mapped.isEmpty()
                && text.matches("\\d{1,5}|0(,\\d+)+")
                && !control.nodes().containsValue(text)) {
            return await(service(NodeResolver.class).resolveOne(embedded(), text))
                    .guid();
        }
        return mapped.isEmpty() ? control.find(text) : mapped.get(0);
    }

    /** The fabric knows its nodes, also those that no discovery would reach. */
    @Override
    protected List<String> nodeNames() {
        return services(MadPort.class).stream()
                .flatMap(port -> port.hardware(FabricControl.class).stream())
                .flatMap(control -> control.nodes().entrySet().stream())
                .map(node -> node.getValue().isBlank() ? node.getKey().toString() : NodeNames.word(node.getValue()))
                .distinct()
                .toList();
    }
}
