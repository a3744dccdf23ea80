package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/** A command on the subnet behind one local port. */
abstract class MonitorCommand extends PortCommand {
    /** Its port need not be open. What the monitor warns of goes to the error stream. */
    final Subnet subnet() throws InterruptedException {
        String uri = portUri();
        Subnet subnet = service(Monitor.class).subnets().stream()
                .filter(watched -> watched.uri().equals(uri))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("the monitor does not watch " + uri + "; see mad:ports"));
        subnet.warnings().forEach(this::warn);
        return subnet;
    }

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
                            finding.kind(),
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
