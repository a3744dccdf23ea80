package org.madrigal.console.ib.internal.routes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.routes.internal.SwitchTable;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.NodeJobs;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:dump_fts", description = "Show the forwarding table of every switch.")
public final class DumpTablesCommand extends TablesCommand {
    private static final int SWITCHES_AT_ONCE = 32;

    @Parameters(index = "0", arity = "0..1", paramLabel = "<first>", description = "The LID to start at.")
    private Lid from = Lid.UNASSIGNED;

    @Parameters(index = "1", arity = "0..1", paramLabel = "<last>", description = "The LID to end at.")
    private Lid to = Lid.UNASSIGNED;

    @Override
    protected void run() throws IOException, InterruptedException {
        Discovered found = survey().discovered();
        Topology topology = found.topology();
        for (int lid = 1; showsOwners() && lid <= Lid.LAST_UNICAST.value(); lid++) {
            Port port = topology.port(Lid.of(lid)).orElse(null);
            if (port != null) {
                owners.put(
                        lid,
                        new LidOwner(
                                port.node().info(), port.guid(), port.node().name(), port.lid(), port.lmc()));
            }
        }
        MadPort port = fabric().nonBlocking();
        // A switch that gave no SwitchInfo is among discovery's problems.
        Stream<SwitchTable> tables = topology.nodes(NodeType.SWITCH).stream()
                .filter(node -> node.switchInfo().isPresent())
                .map(node -> table(port, byRoute(node), from, to));
        List<String> problems = new ArrayList<>();
        NodeJobs.run(this, SWITCHES_AT_ONCE, tables, (table, failures) -> {
            show(table, "node info not available fabric scan");
            failures.stream()
                    .limit(1)
                    .forEach(failure -> problems.add("the table of \""
                            + table.owner().name() + "\" is incomplete: " + Failures.describe(failure)));
        });
        finish();
        survey().warnOfProblems(found);
        problems.forEach(this::warn);
    }

    private static SwitchTable.Switch byRoute(Node node) {
        DirectedRoute route = node.port(0).route().orElseThrow();
        return new SwitchTable.Switch(
                route,
                "DR path slid 0; dlid 0; " + route,
                node.info(),
                node.name(),
                node.switchInfo().orElseThrow());
    }
}
