package org.madrigal.console.fabric.internal;

import java.util.Locale;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:sweep", description = "Discover the fabric and read every linked port's counters now.")
public final class SweepCommand extends MonitorCommand {
    @Option(names = "--counters", description = "Discover only if that is due, or the counters point to a change.")
    private boolean counters;

    @Option(names = "--forget", description = "Drop the cables and nodes that are gone, with their totals.")
    private boolean forget;

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        if (forget) {
            requireAdmin("forgetting cables");
            subnet.forgetMissing();
        }
        Summary summary = Summary.of(subnet, sweep(counters ? subnet.sweepCounters() : subnet.sweep()));
        report(
                summary,
                () -> out().printf(
                                Locale.ROOT,
                                "%s; %s in %.3f s%n",
                                summary.line(),
                                count(summary.requests(), "request"),
                                summary.seconds()));
    }
}
