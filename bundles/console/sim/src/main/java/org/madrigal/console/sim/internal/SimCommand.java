package org.madrigal.console.sim.internal;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.topology.internal.names.NodeNames;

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
