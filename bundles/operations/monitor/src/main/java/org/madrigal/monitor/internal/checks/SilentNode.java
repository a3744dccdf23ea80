package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.sweep.SweepFacts;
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
        SweepFacts facts = SweepInspection.factsOf(sweep);
        for (Port port : facts.fabric().deadEnds()) {
            port.peer()
                    .ifPresentOrElse(
                            peer -> EndPortFault.report(sweep, peer, "it " + NO_ANSWER),
                            () -> sweep.report(port, "the link is up, but the node behind it " + NO_ANSWER));
        }
        facts.withoutCounters()
                .forEach((port, cause) -> EndPortFault.report(sweep, port, "it gives no counters: " + cause));
        Ports.all(sweep.topology())
                .filter(port -> Ports.isSeen(port)
                        && (port.info().isEmpty() || port.endPort().info().isEmpty()))
                .forEach(port -> EndPortFault.report(
                        sweep,
                        port,
                        "it gives no PortInfo for port " + (port.info().isEmpty() ? port.number() : 0)));
    }
}
