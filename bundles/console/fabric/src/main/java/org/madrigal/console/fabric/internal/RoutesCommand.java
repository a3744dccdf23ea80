package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.client.discovery.Problem;
import org.madrigal.client.routes.internal.analysis.ForwardingTables;
import org.madrigal.client.routes.internal.analysis.RouteAnalysis;
import org.madrigal.client.routes.internal.analysis.RouteReport;
import org.madrigal.client.routes.internal.analysis.TableReader;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.PortCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "fabric:routes",
        description =
                "Read all forwarding tables, and look for missing paths, loops, detours and uneven load. Exits with 1 unless they are sound.")
public final class RoutesCommand extends PortCommand {
    @Option(
            names = {"-n", "--limit"},
            paramLabel = "<count>",
            description = "Show only so many of each kind; 0 for all. Default: 5.")
    private int limit = 5;

    @Override
    protected void run() throws Exception {
        MadPort port = port();
        Discovered found = await(
                service(Discovery.class)
                        .start(port, DiscoveryOptions.DEFAULT.withPersistence(true))
                        .result(),
                () -> "Discovering");
        Topology topology = service(NodeFinder.class).nameMap(this::warn).applyTo(found.topology());
        if (topology.linkCount() == 0) {
            throw new CommandFailure("the local port leads to no node that answers, so no table can be read");
        }
        ForwardingTables tables = await(
                new TableReader(port, service(MKeySource.class).keys(), topology).start(), () -> "Reading the tables");
        List<String> incomplete = new ArrayList<>();
        // Another plane has routes of its own, and none of these paths.
        found.problems().forEach(problem -> {
            Consumer<String> tell = problem.kind() == Problem.Kind.OTHER_PLANE ? this::warn : incomplete::add;
            tell.accept(problem.message());
        });
        tables.problems().forEach((node, why) -> incomplete.add(why + " (" + node + ")"));
        RoutesJson routes = RoutesJson.of(topology, RouteAnalysis.of(tables), incomplete);
        report(routes, () -> print(routes));
        exitStatus(routes.sound() ? 0 : 1);
    }

    private void print(RoutesJson routes) {
        line(
                "%,d paths between adapters through %,d switches: %,d missing, %s%s",
                routes.paths(),
                routes.switches(),
                routes.missingPaths(),
                routes.unknownPaths() == 0 ? "" : Text.format("%,d unknown, ", routes.unknownPaths()),
                MonitorCommand.count(routes.creditLoops().size(), "credit loop"));
        section("Not seen, so not judged", routes.incomplete(), problem -> line("  %s", problem));
        section(
                "Paths that do not arrive",
                routes.breaks(),
                at -> line(
                        "  %,d at %s: %s%s",
                        at.paths(),
                        FindingRows.place(at.at()),
                        why(at.cause()),
                        at.example() == null ? "" : "; see " + at.example()));
        section(
                "Credit loops, if all traffic shares one virtual lane. An engine that uses several, such as dfsssp, may avoid them",
                routes.creditLoops(),
                loop -> {
                    line("  Each of these %d links waits for the next, and the last for the first:", loop.size());
                    loop.forEach(step -> line("    %s; see %s", step.exit(), step.example()));
                });
        section(
                "Faults of multicast trees",
                routes.multicastFaults(),
                fault -> line("  MLID 0x%x: %s", fault.lid(), fault.problem()));
        Optional.ofNullable(routes.longestDetour())
                .ifPresent(worst -> section(
                        "Paths that are longer than they need be",
                        List.of(worst),
                        it -> line(
                                "  %,d, by up to %d links; see %s",
                                routes.longPaths(), it.hops() - it.shortest(), it.example())));
        section(
                "Links with at least twice their share of destinations",
                routes.unevenLinks(),
                load -> line(
                        "  %s to %s: %d, where %d would be even",
                        load.exit(), load.peer(), load.destinations(), load.evenShare()));
    }

    private static String why(String cause) {
        return RouteReport.Cause.valueOf(cause.toUpperCase(Locale.ROOT).replace('-', '_'))
                .why();
    }

    private <T> void section(String heading, List<T> items, Consumer<T> print) {
        if (!items.isEmpty()) {
            int shown = limit <= 0 ? items.size() : Math.min(limit, items.size());
            out().println();
            line("%s:", heading);
            items.subList(0, shown).forEach(print);
            if (shown < items.size()) {
                line("  and %,d more", items.size() - shown);
            }
        }
    }

    private void line(String format, Object... values) {
        out().println(Printable.of(String.format(Locale.ROOT, format, values)));
    }
}
