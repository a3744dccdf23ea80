package org.madrigal.console.ib.internal.counters;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.client.pm.internal.errors.NodeCheck;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.LinksCommand;
import org.madrigal.console.ib.internal.stock.NodeJobs;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:ibqueryerrors",
        description =
                "Show the ports whose error counters are above their thresholds. If there are any, the status is 1.")
public final class QueryErrorsCommand extends LinksCommand {
    /** As many as the port lets have a request in flight, unless it is configured otherwise. */
    private static final int NODES_AT_ONCE = 128;

    @Option(
            names = {"-r", "--report-port"},
            description = "Add each port's link.")
    private boolean withLinks;

    @Option(names = "--data", description = "Add the traffic counters of ports with errors.")
    private boolean withTraffic;

    @Option(names = "--details", description = "Add the causes of receive errors and of discards.")
    private boolean withCauses;

    @Option(names = "--counters", description = "Show the traffic counters of every port instead.")
    private boolean trafficOnly;

    @Option(names = "--switch", description = "Only switches.")
    private boolean switches;

    @Option(names = "--ca", description = "Only channel adapters.")
    private boolean adapters;

    @Option(names = "--router", description = "Only routers.")
    private boolean routers;

    @Option(names = "--threshold-file", paramLabel = "<file>", description = "Lines such as SymbolErrorCounter=10.")
    private @Nullable Path thresholdFile;

    @Option(names = "--skip-sl", description = "Use service level 0 instead of asking the SA.")
    private boolean skipServiceLevels;

    @Option(
            names = {"-k", "--clear-errors"},
            description = "Clear the error counters after reading (admin role).")
    private boolean clearErrors;

    @Option(
            names = {"-K", "--clear-counts"},
            description = "Clear the traffic counters after reading (admin role).")
    private boolean clearTraffic;

    @Option(
            names = {"-s", "--suppress"},
            split = ",",
            paramLabel = "<counter>",
            description = "Ignore these counters.")
    private List<String> suppressedNames = new ArrayList<>();

    @Option(
            names = {"-c", "--suppress-common"},
            description = "Ignore PortRcvSwitchRelayErrors.")
    private boolean suppressCommon;

    private final ErrorReport report = new ErrorReport();

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals("<counter>") ? errorNames() : super.candidates(argument);
    }

    @Override
    protected void run() throws IOException, InterruptedException {
        if (clearErrors || clearTraffic) {
            requireAdmin("clearing counters");
        }
        List<Counter> suppressed = suppressed();
        Thresholds thresholds = thresholds();
        reachable(local().lid());
        Discovered found = explore(withLinks);
        Topology topology = withLinks ? withStates(found.topology(), saved) : found.topology();
        List<Node> only = chosenNodes(topology);
        var plan = new NodeCheck.Plan(
                service(PerformanceClient.class),
                fabric().nonBlocking(),
                skipServiceLevels
                        ? Map.of()
                        : ServiceLevels.ask(
                                this,
                                only.size() == 1
                                        ? Optional.of(only.get(0).mainPort().guid())
                                        : Optional.empty()),
                trafficOnly
                        ? null
                        : NodeCheck.ERRORS.stream()
                                .filter(counter -> !suppressed.contains(counter))
                                .toList(),
                thresholds::isPassedBy,
                withTraffic,
                withCauses,
                clearErrors,
                clearTraffic);
        Stream<NodeCheck> checks = (only.isEmpty() ? topology.nodes() : only)
                .stream().filter(this::isOfWantedType).map(node -> new NodeCheck(plan, node));
        NodeJobs.run(this, NODES_AT_ONCE, checks, this::take);
        report(report.json(), () -> out().print(report.summary(thresholds, suppressed)));
        survey().warnOfProblems(found);
        report.problems().forEach(this::warn);
        exitStatus(report.foundErrors() ? 1 : 0);
    }

    private void take(NodeCheck check, List<MadException> failures) {
        report.count(check, failures);
        if (check.rows().isEmpty()) {
            return;
        }
        if (json()) {
            report.keep(check);
        } else {
            out().print(ErrorText.of(check, trafficOnly, withLinks));
        }
    }

    private boolean isOfWantedType(Node node) {
        return !(switches || adapters || routers)
                || (node.isSwitch() ? switches : node.type() == NodeType.CA ? adapters : routers);
    }

    private List<Counter> suppressed() {
        Stream<Counter> named = suppressedNames.stream()
                .map(name -> Counter.named(name.strip())
                        .orElseThrow(() ->
                                new CommandFailure("'" + name + "' is none of " + String.join(", ", errorNames()))));
        return Stream.concat(suppressCommon ? Stream.of(Counter.RCV_SWITCH_RELAY_ERRORS) : Stream.empty(), named)
                .toList();
    }

    private Thresholds thresholds() throws IOException {
        Path usual = Path.of("/etc/infiniband-diags/error_thresholds");
        return thresholdFile == null && !Files.exists(usual)
                ? Thresholds.NONE
                : Thresholds.read(Objects.requireNonNullElse(thresholdFile, usual), this::warn);
    }

    private static List<String> errorNames() {
        return NodeCheck.ERRORS.stream().map(Counter::fieldName).toList();
    }
}
