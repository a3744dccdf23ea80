package org.madrigal.shell.internal.ib;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.topology.Node;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists the nodes of some types, as the stock scripts over ibnetdiscover do. */
abstract class NodeListCommand extends IbCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "<topology-file>",
            description = "List this file or cache instead of the fabric.")
    private @Nullable Path file;

    private final List<NodeType> types;

    private NodeListCommand(NodeType... types) {
        this.types = List.of(types);
    }

    @Override
    protected final void run() throws IOException, InterruptedException {
        Discovered found = file == null ? survey().discovered() : new Discovered(survey().load(file), List.of(), 0);
        List<Node> nodes = types.stream()
                .flatMap(type -> found.topology().nodes(type).stream())
                .toList();
        report(
                nodes.stream().map(TopologyJson.NodeEntry::of).toList(),
                () -> nodes.forEach(node -> out().println(line(node))));
        survey().warnOfProblems(found);
    }

    private static String line(Node node) {
        String rest = "\t: " + node.guid() + " ports " + node.portCount() + " \"" + node.name() + "\"";
        if (!node.isSwitch()) {
            return (node.type() == NodeType.CA ? "Ca" : "Rt") + rest;
        }
        boolean enhanced =
                node.switchInfo().filter(SwitchInfo::hasEnhancedPort0).isPresent();
        return "Switch" + rest + (enhanced ? " enhanced" : " base") + " port 0 lid "
                + node.port(0).lid() + " lmc " + node.port(0).lmc();
    }

    @Command(name = "ibhosts", description = "List the channel adapters.")
    static final class Hosts extends NodeListCommand {
        Hosts() {
            super(NodeType.CA);
        }
    }

    @Command(name = "ibswitches", description = "List the switches.")
    static final class Switches extends NodeListCommand {
        Switches() {
            super(NodeType.SWITCH);
        }
    }

    @Command(name = "ibrouters", description = "List the routers.")
    static final class Routers extends NodeListCommand {
        Routers() {
            super(NodeType.ROUTER);
        }
    }

    @Command(name = "ibnodes", description = "List the channel adapters and switches.")
    static final class Nodes extends NodeListCommand {
        Nodes() {
            super(NodeType.CA, NodeType.SWITCH);
        }
    }
}
