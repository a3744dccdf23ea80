package org.madrigal.console.fabric.internal;

import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:health", description = "List what is wrong with the fabric, as of the last sweep.")
public final class HealthCommand extends MonitorCommand {
    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        Snapshot last = latest(subnet);
        Summary summary = Summary.of(subnet, last);
        report(summary, () -> {
            out().println(summary.line() + " at " + time(last.time()));
            printFindings(last.findings());
            last.findings().stream().map(Finding::rule).distinct().forEach(rule -> out().println(advice(rule)));
        });
    }

    /** The kind is written as words, so that a script that counts the lines of a kind does not count this one. */
    private static String advice(Rule rule) {
        String kind = rule.kind().replace('-', ' ');
        return Character.toUpperCase(kind.charAt(0)) + kind.substring(1) + ": " + rule.advice();
    }
}
