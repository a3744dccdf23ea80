package org.madrigal.console.ib.internal.node;

import org.jspecify.annotations.Nullable;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibaddr", description = "Show a port's GID and range of LIDs.")
public final class AddressCommand extends IbCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = ADDRESS,
            description = ANY_ADDRESS + " By default the local port.")
    private @Nullable String address;

    @Parameters(index = "1", arity = "0..1", paramLabel = "<port>", description = "The port number.")
    private String port = "0";

    @Option(
            names = {"-g", "--gid_show"},
            description = "Show the GID.")
    private boolean gid;

    @Option(
            names = {"-l", "--lid_show"},
            description = "Show the LIDs.")
    private boolean lids;

    @Option(
            names = {"-L", "--Lid_show"},
            description = "Show the LIDs in decimal.")
    private boolean decimal;

    record Shown(Gid gid, int firstLid, int lastLid) {}

    @Override
    protected void run() throws Exception {
        var node = new RemoteNode(this, address == null ? new Target(DirectedRoute.LOCAL) : target(address));
        PortInfo info = node.get(PortInfo.TYPE, Numbers.parsePort(port));
        int first = info.get(PortInfo.LID).value();
        var shown = new Shown(
                Gid.of(info.get(PortInfo.GID_PREFIX), node.info().get(NodeInfo.PORT_GUID)),
                first,
                first + (1 << info.get(PortInfo.LMC)) - 1);
        boolean all = !gid && !lids && !decimal;
        String range = Text.format(decimal ? "LID start %d end %d" : "LID start 0x%x end 0x%x", first, shown.lastLid());
        report(
                shown,
                () -> out().println((gid || all ? "GID " + shown.gid() + " " : "")
                        + (lids || decimal || all ? range : "")));
    }
}
