package org.madrigal.console.ib.internal.routes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.routes.internal.SwitchTable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.NodeJobs;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.runtime.internal.window.Steps;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibroute", description = "Show a switch's forwarding table.")
public final class RouteCommand extends TablesCommand {
    private static final int LIDS_AT_ONCE = 32;

    @Parameters(index = "0", paramLabel = ADDRESS, description = ANY_ADDRESS)
    private String address = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "<first>", description = "The LID to start at.")
    private Lid from = Lid.UNASSIGNED;

    @Parameters(index = "2", arity = "0..1", paramLabel = "<last>", description = "The LID to end at.")
    private Lid to = Lid.UNASSIGNED;

    @Override
    protected void run() throws IOException, InterruptedException {
        var node = new RemoteNode(this, target(address));
        NodeInfo info = node.info();
        if (info.nodeType() != NodeType.SWITCH) {
            throw new CommandFailure(node.target() + " is not a switch");
        }
        MadPort port = fabric().nonBlocking();
        var owner = new SwitchTable.Switch(
                node.target().destination(),
                node.target().toString(),
                info,
                node.name(info),
                node.get(SwitchInfo.TYPE, 0));
        SwitchTable table = table(port, owner, from, to);
        List<MadException> failures = await(table.steps().start());
        if (showsOwners()) {
            Stream<OwnerSearch> searches = table.lids()
                    .filter(lid -> lid != 0 && table.isRouted(lid))
                    .mapToObj(lid -> new OwnerSearch(port, Lid.of(lid)));
            List<OwnerSearch> answered = new ArrayList<>();
            NodeJobs.run(
                    this,
                    LIDS_AT_ONCE,
                    searches,
                    (search, failed) -> answered.addAll(failed.isEmpty() ? List.of(search) : List.of()));
            for (OwnerSearch search : answered) {
                owners.put(search.lid.value(), search.owner());
            }
        }
        show(table, "unknown node and type");
        finish();
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    /** Asks whoever has a LID, which for one switch takes fewer SMPs than a discovery. */
    private final class OwnerSearch implements Steps.Job {
        private final MadPort port;
        private final Lid lid;
        private NodeInfo node = NodeInfo.TYPE.zero();
        private NodeDescription description = NodeDescription.TYPE.zero();
        private PortInfo addresses = PortInfo.TYPE.zero();

        OwnerSearch(MadPort port, Lid lid) {
            this.port = port;
            this.lid = lid;
        }

        @Override
        public Steps steps() {
            var steps = new Steps();
            steps.add(() -> port.send(Request.get(NodeInfo.TYPE).to(lid)), answer -> node = answer);
            steps.add(() -> port.send(Request.get(NodeDescription.TYPE).to(lid)), answer -> description = answer);
            steps.add(() -> port.send(Request.get(PortInfo.TYPE).to(lid)), answer -> addresses = answer);
            return steps;
        }

        LidOwner owner() throws IOException {
            String name = nameOf(node.get(NodeInfo.NODE_GUID), description.text());
            return new LidOwner(
                    node, node.get(NodeInfo.PORT_GUID), name, addresses.get(PortInfo.LID), addresses.get(PortInfo.LMC));
        }
    }
}
