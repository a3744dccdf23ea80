package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.topology.Node;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists the nodes of some types, as the stock scripts over ibnetdiscover do. */
public abstract class NodeListCommand extends IbCommand {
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

    @Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
    @Command(name = "ib:ibhosts", description = "List the channel adapters.")
    public static final class Hosts extends NodeListCommand {
        public Hosts() {
            super(NodeType.CA);
        }
    }

    @Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
    @Command(name = "ib:ibswitches", description = "List the switches.")
    public static final class Switches extends NodeListCommand {
        public Switches() {
            super(NodeType.SWITCH);
        }
    }

    @Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
    @Command(name = "ib:ibrouters", description = "List the routers.")
    public static final class Routers extends NodeListCommand {
        public Routers() {
            super(NodeType.ROUTER);
        }
    }

    @Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
    @Command(name = "ib:ibnodes", description = "List the channel adapters and switches.")
    public static final class Nodes extends NodeListCommand {
        public Nodes() {
            super(NodeType.CA, NodeType.SWITCH);
        }
    }
}
