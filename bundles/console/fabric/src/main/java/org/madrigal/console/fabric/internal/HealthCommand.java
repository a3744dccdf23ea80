package org.madrigal.console.fabric.internal;

import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:health", description = "List what is wrong with the fabric, as of the last sweep.")
public final class HealthCommand extends MonitorCommand {
    @Override
    protected void run() throws Exception {
        Subnet subnet = subnet();
        Snapshot last = latest(subnet);
        Summary summary = Summary.of(subnet, last);
        report(summary, () -> {
            out().println(summary.line() + " at " + time(last.time()));
            printFindings(last.findings());
        });
    }
}
