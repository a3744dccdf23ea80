package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.FabricCommand;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyCache;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibnetdiscover", description = "Discover the fabric's nodes and links.")
@Unsupported({"-g", "--grouping", "-D", "--Direct", "-G", "--Guid", "-L", "--Lid", "-K", "--show_keys", "--sm_port"})
public final class IbnetdiscoverCommand extends FabricCommand {
    @Parameters(arity = "0..1", paramLabel = "<topology-file>", description = "Write to this file.")
    private @Nullable Path file;

    @Option(
            names = {"-f", "--full"},
            description = "Add each port's speed, width and lane codes.")
    private boolean full;

    @Option(
            names = {"-s", "--show"},
            description = "First show the route that each node was found by.")
    private boolean routes;

    @Option(
            names = {"-p", "--ports"},
            description = "List ports, linked or not.")
    private boolean ports;

    @Option(
            names = {"-m", "--max_hops"},
            description = "Report the longest route and the number of MADs.")
    private boolean totals;

    @Option(
            names = "--cache",
            paramLabel = "<file>",
            description = "Also save the fabric for --load-cache and --diff (admin role).")
    private @Nullable Path cache;

    @Option(
            names = "--diff",
            paramLabel = "<file>",
            description = "Show what differs from this cache or topology file.")
    private @Nullable Path earlier;

    @Option(
            names = "--diffcheck",
            split = ",",
            paramLabel = "<key>",
            description = "What to compare: sw, ca, router, port, lid, nodedesc. By default the first four.")
    private Set<Key> keys = EnumSet.of(Key.PORT);

    @Option(names = "--graphviz", description = "Print a graph for Graphviz.")
    private boolean graphviz;

    @Option(names = "--slurm", description = "Print Slurm's topology.conf.")
    private boolean slurm;

    @Option(
            names = "--adapters",
            paramLabel = "<regex>",
            description = "With --slurm: only the adapters in whose name this is found.")
    private @Nullable Pattern adapters;

    enum Key {
        SW,
        CA,
        ROUTER,
        PORT,
        LID,
        NODEDESC
    }

    private List<NodeType> listed = List.of();

    @Option(
            names = {"-l", "--list"},
            description = "List all nodes.")
    void listAll(boolean given) {
        list(given, NodeType.CA, NodeType.SWITCH, NodeType.ROUTER);
    }

    @Option(
            names = {"-H", "--Hca_list"},
            description = "List channel adapters.")
    void listAdapters(boolean given) {
        list(given, NodeType.CA);
    }

    @Option(
            names = {"-S", "--Switch_list"},
            description = "List switches.")
    void listSwitches(boolean given) {
        list(given, NodeType.SWITCH);
    }

    @Option(
            names = {"-R", "--Router_list"},
            description = "List routers.")
    void listRouters(boolean given) {
        list(given, NodeType.ROUTER);
    }

    @Override
    protected void run() throws IOException, InterruptedException {

        if (file != null && json()) {
            throw new CommandFailure("a topology file is text: to save JSON, redirect the output");
        }
        if ((graphviz || slurm) && (graphviz == slurm || json() || ports || !listed.isEmpty() || earlier != null)) {
            throw new CommandFailure("--graphviz and --slurm each go with no other form of output");
        }
        if (adapters != null && !slurm) {
            throw new CommandFailure("--adapters goes with --slurm");
        }
        // Read first, since --cache may be about to replace it.
        Topology before = earlier == null ? null : survey().load(earlier);
        Discovered found = explore(full || cache != null);
        List<Differences.NodeChange> changes = before == null ? null : changes(before, found.topology());
        if (json()) {
            report(changes == null ? TopologyJson.of(found, listed) : DifferenceJson.of(changes), () -> {});
        } else {
            print(found, changes);
        }
        if (cache != null) {
            Files.write(cache, TopologyCache.toBytes(found.topology()));
        }
        survey().warnOfProblems(found);
    }

    private List<Differences.NodeChange> changes(Topology before, Topology after) {
        Set<Differences.Check> checks = EnumSet.noneOf(Differences.Check.class);
        Set<NodeType> types = EnumSet.noneOf(NodeType.class);
        for (Key key : keys) {
            switch (key) {
                case SW -> types.add(NodeType.SWITCH);
                case CA -> types.add(NodeType.CA);
                case ROUTER -> types.add(NodeType.ROUTER);
                case PORT -> checks.add(Differences.Check.CABLE);
                case LID -> checks.addAll(List.of(Differences.Check.LID, Differences.Check.PORT_LID));
                case NODEDESC -> checks.add(Differences.Check.DESCRIPTION);
            }
        }
        var differences = new Differences(before, after, checks);
        return Stream.of(NodeType.SWITCH, NodeType.CA, NodeType.ROUTER)
                .filter(type -> types.isEmpty() || types.contains(type))
                .flatMap(type -> differences.among(node -> node.type() == type).stream())
                .toList();
    }

    private void list(boolean given, NodeType... types) {
        listed = given ? List.of(types) : listed;
    }

    private void print(Discovered found, @Nullable List<Differences.NodeChange> changes) throws IOException {
        if (routes) {
            TopologyLists.routes(found.topology(), out());
        }
        if (file == null) {
            write(found, changes, out());
            return;
        }
        // Opened only now, so that a discovery that fails leaves an earlier file whole.
        try (Writer writer = Files.newBufferedWriter(file)) {
            write(found, changes, writer);
        }
    }

    private void write(Discovered found, @Nullable List<Differences.NodeChange> changes, Appendable target)
            throws IOException {
        if (ports) {
            TopologyLists.ports(found.topology(), target);
        } else if (!listed.isEmpty()) {
            TopologyLists.nodes(found.topology(), listed, target);
        } else if (changes != null) {
            TopologyLists.changes(changes, writer(found), target);
        } else if (graphviz) {
            Graphviz.write(found.topology(), target);
        } else if (slurm) {
            new SlurmTopology(found.topology(), Objects.requireNonNullElse(adapters, Pattern.compile("")), this::warn)
                    .write(target);
        } else {
            writer(found).write(found.topology(), LocalDateTime.now(ZoneId.systemDefault()), target);
        }
    }

    private TopologyWriter writer(Discovered found) {
        TopologyWriter writer = full ? new TopologyWriter().withCodes() : new TopologyWriter();
        if (!totals) {
            return writer;
        }
        int hops = found.topology().nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .flatMap(port -> port.route().stream())
                .mapToInt(DirectedRoute::hops)
                .max()
                .orElse(0);
        return writer.withRemark("Reported max hops discovered: " + hops)
                .withRemark("Total MADs used: " + found.requests());
    }
}
