package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

final class SilentNode implements Check {
    private static final String NO_ANSWER = "answers no SMP: it hangs, or has another M_Key";

    @Override
    public Rule rule() {
        return new Rule(
                "silent-node",
                Finding.Severity.CRITICAL,
                "Check the monitor's M_Key. If that is right, restart the node or its driver.");
    }

    @Override
    public void run(Inspection sweep) {
        ReadFailures failures = ReadFailures.of(sweep);
        for (Port port : failures.deadEnds()) {
            port.peer()
                    .ifPresentOrElse(
                            peer -> sweep.report(Ports.cabled(peer), "it " + NO_ANSWER),
                            () -> sweep.report(port, "the link is up, but the node behind it " + NO_ANSWER));
        }
        failures.withoutCounters()
                .forEach((port, cause) -> sweep.report(Ports.cabled(port), "it gives no counters: " + cause));
    }
}
