package org.madrigal.shell.internal.fabric;

import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import picocli.CommandLine.Command;

@Command(name = "health", description = "List what is wrong with the fabric, as of the last sweep.")
final class HealthCommand extends MonitorCommand {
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
