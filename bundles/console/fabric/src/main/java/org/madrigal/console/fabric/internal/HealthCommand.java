package org.madrigal.console.fabric.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:health", description = "List what is wrong with the fabric, as of the last sweep.")
public final class HealthCommand extends MonitorCommand {
    @Option(
            names = "--fail-on",
            paramLabel = "<severity>",
            description =
                    "Exit with 1 if a finding of this severity or worse stands and is not muted, or if that is not known. One of ${COMPLETION-CANDIDATES}.")
    private Finding.@Nullable Severity failOn;

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        Snapshot last = latest(subnet);
        Summary summary = Summary.of(subnet, last);
        report(summary, () -> {
            out().println(summary.line() + " at " + time(last.time()));
            printFindings(last.findings(), subnet);
            last.findings().stream()
                    .filter(finding -> finding.cause().isEmpty())
                    .map(Finding::rule)
                    .distinct()
                    .forEach(rule -> out().println(advice(rule)));
        });
        if (failOn != null && Verdict.of(failOn, subnet, last) != Verdict.PASS) {
            exitStatus(1);
        }
    }

    /** The kind is written as words, so that a script that counts the lines of a kind does not count this one. */
    private static String advice(Rule rule) {
        String kind = rule.kind().replace('-', ' ');
        return Character.toUpperCase(kind.charAt(0)) + kind.substring(1) + ": " + rule.advice();
    }
}
