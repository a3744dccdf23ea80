package org.madrigal.shell.internal.sim;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.PortCommand;
import picocli.CommandLine.Model.ArgSpec;

/** A command on an embedded fabric. */
abstract class SimCommand extends PortCommand {
    /** The label of each argument that takes a node. */
    static final String NODE = "<node>";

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

    @Override
    protected List<String> candidates(ArgSpec argument) {
        if (!argument.paramLabel().equals(NODE)) {
            return super.candidates(argument);
        }
        return services(MadPort.class).stream()
                .flatMap(port -> port.hardware(FabricControl.class).stream())
                .flatMap(control -> control.nodes().entrySet().stream())
                .map(node -> node.getValue().isBlank()
                        ? node.getKey().toString()
                        : node.getValue().strip())
                .distinct()
                .toList();
    }
}
