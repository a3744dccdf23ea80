package org.madrigal.shell.internal.ib;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.Unsupported;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ibnetdiscover", description = "Discover the fabric's nodes and links.")
@Unsupported({
    "-g",
    "--grouping",
    "--node-name-map",
    "--cache",
    "--load-cache",
    "--diff",
    "--diffcheck",
    "-D",
    "--Direct",
    "-G",
    "--Guid",
    "-L",
    "--Lid",
    "-K",
    "--show_keys",
    "--sm_port"
})
final class IbnetdiscoverCommand extends IbCommand {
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
            names = {"-o", "--outstanding_smps"},
            paramLabel = "<count>",
            description = "The most SMPs in flight: 32 unless given.")
    private int window;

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
        if (file != null) {
            requireAdmin("writing a file");
            if (json()) {
                throw new CommandFailure("a topology file is text: to save JSON, redirect the output");
            }
        }
        Discovery.Walk walk = service(Discovery.class).start(fabric(), discoveryOptions());
        Discovered found =
                await(walk.result(), () -> "Found " + walk.nodes() + " nodes with " + walk.requests() + " SMPs");
        if (json()) {
            report(TopologyJson.of(found, listed), () -> {});
        } else {
            print(found);
        }
        // Last, where they do not scroll away. The status stays 0, as the stock tool's does.
        found.problems().forEach(problem -> warn(problem.message()));
    }

    private void list(boolean given, NodeType... types) {
        listed = given ? List.of(types) : listed;
    }

    private DiscoveryOptions discoveryOptions() {
        DiscoveryOptions usual = DiscoveryOptions.DEFAULT;
        return usual.withWindow(window == 0 ? usual.window() : window)
                .withTimeout(Objects.requireNonNullElse(options.timeout, usual.timeout()))
                .withKey(options.mKey)
                .withEveryPortInfo(full);
    }

    private void print(Discovered found) throws IOException {
        if (routes) {
            TopologyLists.routes(found.topology(), out());
        }
        if (file == null) {
            write(found, out());
            return;
        }
        // Opened only now, so that a discovery that fails leaves an earlier file whole.
        try (Writer writer = Files.newBufferedWriter(file)) {
            write(found, writer);
        }
    }

    private void write(Discovered found, Appendable target) throws IOException {
        if (ports) {
            TopologyLists.ports(found.topology(), target);
        } else if (!listed.isEmpty()) {
            TopologyLists.nodes(found.topology(), listed, target);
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
