package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/** A command on the subnet behind one local port. */
abstract class MonitorCommand extends PortCommand {
    private @Nullable Subnet chosen;

    /** Its port need not be open. What the monitor warns of goes to the error stream. */
    final Subnet subnet() throws InterruptedException {
        String uri = portUri();
        Subnet subnet = service(Monitor.class).subnets().stream()
                .filter(watched -> watched.uri().equals(uri))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("the monitor does not watch " + uri + "; see mad:ports"));
        chosen = subnet;
        return subnet;
    }

    /** The warnings come last, since those of a sweep that the command has asked for count. */
    @Override
    protected final void run() throws Exception {
        try {
            execute();
        } finally {
            Optional.ofNullable(chosen).ifPresent(subnet -> subnet.warnings().forEach(this::warn));
        }
    }

    abstract void execute() throws Exception;

    /** The last sweep, or a first one. */
    final Snapshot latest(Subnet subnet) throws InterruptedException {
        Snapshot last = subnet.snapshot().orElse(null);
        if (last == null) {
            return sweep(subnet.sweepCounters());
        }
        subnet.problem().ifPresent(problem -> warn("this is from " + time(last.time()) + "; since then: " + problem));
        return last;
    }

    final Snapshot sweep(CompletableFuture<Snapshot> sweep) throws InterruptedException {
        return await(sweep, () -> "Sweeping");
    }

    final void printFindings(List<Finding> findings) {
        if (!findings.isEmpty()) {
            table(
                    List.of("Severity", "Finding", "Port", "Other end", "Detail", "Since"),
                    findings,
                    finding -> List.of(
                            finding.severity(),
                            finding.rule().kind(),
                            finding.near(),
                            finding.far().map(End::toString).orElse(""),
                            finding.detail(),
                            time(finding.since())));
        }
    }

    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
