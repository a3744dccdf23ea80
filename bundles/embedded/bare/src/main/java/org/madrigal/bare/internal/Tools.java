package org.madrigal.bare.internal;

import java.util.Optional;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.counters.PerfQueryCommand;
import org.madrigal.console.ib.internal.counters.QueryErrorsCommand;
import org.madrigal.console.ib.internal.node.AddressCommand;
import org.madrigal.console.ib.internal.node.IbstatCommand;
import org.madrigal.console.ib.internal.node.PortStateCommand;
import org.madrigal.console.ib.internal.node.SmInfoCommand;
import org.madrigal.console.ib.internal.node.SmpDumpCommand;
import org.madrigal.console.ib.internal.node.SmpQueryCommand;
import org.madrigal.console.ib.internal.routes.DumpTablesCommand;
import org.madrigal.console.ib.internal.routes.RouteCommand;
import org.madrigal.console.ib.internal.routes.TraceCommand;
import org.madrigal.console.ib.internal.sa.SaQueryCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.console.ib.internal.topology.LinkInfoCommand;
import org.madrigal.console.ib.internal.topology.NodeListCommand;

/** The commands that need nothing but the embedded parts. The pings are not among them: a container has more agents for those. */
final class Tools {
    private Tools() {}

    /** A switch, so that only the class of the command that is asked for gets loaded. */
    static Optional<ConsoleCommand> create(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "dump_fts" -> new DumpTablesCommand();
                    case "ibaddr" -> new AddressCommand();
                    case "ibhosts" -> new NodeListCommand.Hosts();
                    case "iblinkinfo" -> new LinkInfoCommand();
                    case "ibnetdiscover" -> new IbnetdiscoverCommand();
                    case "ibnodes" -> new NodeListCommand.Nodes();
                    case "ibportstate" -> new PortStateCommand();
                    case "ibqueryerrors" -> new QueryErrorsCommand();
                    case "ibroute" -> new RouteCommand();
                    case "ibrouters" -> new NodeListCommand.Routers();
                    case "ibstat" -> new IbstatCommand();
                    case "ibswitches" -> new NodeListCommand.Switches();
                    case "ibtracert" -> new TraceCommand();
                    case "perfquery" -> new PerfQueryCommand();
                    case "saquery" -> new SaQueryCommand();
                    case "sminfo" -> new SmInfoCommand();
                    case "smpdump" -> new SmpDumpCommand();
                    case "smpquery" -> new SmpQueryCommand();
                    default -> null;
                });
    }
}
