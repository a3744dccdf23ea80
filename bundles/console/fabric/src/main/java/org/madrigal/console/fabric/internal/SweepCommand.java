package org.madrigal.console.fabric.internal;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:sweep", description = "Discover the fabric and read every linked port's counters now.")
public final class SweepCommand extends MonitorCommand {
    @Option(names = "--counters", description = "Discover only if that is due, or the counters point to a change.")
    private boolean counters;

    @Option(names = "--forget", description = "Drop the cables and nodes that are gone, with their totals.")
    private boolean forget;

    @Parameters(
            arity = "0..1",
            paramLabel = NODE,
            description = "With --forget: only this node, or the adapters of this host.")
    private @Nullable String node;

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        if (forget) {
            forget(subnet);
        } else if (node != null) {
            throw new CommandFailure("only --forget takes a node");
        }
        Snapshot sweep = sweep(counters ? subnet.sweepCounters() : subnet.sweep());
        Summary summary = Summary.of(subnet, forget ? requireLink(sweep, "nothing was forgotten") : sweep);
        report(
                summary,
                () -> out().printf(
                                Locale.ROOT,
                                "%s; %s in %.3f s%n",
                                summary.line(),
                                count(summary.requests(), "request"),
                                summary.seconds()));
    }

    private void forget(Subnet subnet) throws InterruptedException {
        requireAdmin("forgetting cables");
        if (node == null) {
            subnet.forgetMissing();
        } else {
            oneHost(subnet, node).forEach(found -> subnet.forget(found.guid()));
        }
    }
}
