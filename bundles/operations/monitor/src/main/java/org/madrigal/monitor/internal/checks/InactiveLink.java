package org.madrigal.monitor.internal.checks;

import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.PortState;

record InactiveLink(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "inactive-link",
                Finding.Severity.CRITICAL,
                "The link carries no traffic. See why in the subnet manager's log, and reset the port.");
    }

    @Override
    public void run(Inspection sweep) {
        SweepFacts facts = SweepInspection.factsOf(sweep);
        sweep.judgesOnly(port -> !port.isLinked() || Ports.isStateKnown(port));
        sweep.grace(thresholds.get().inactive());
        // Where no subnet manager has ever run, every link is inactive, and no-sm says so.
        if (sweep.topology().origin().lid().isUnicast()
                || !facts.survey().managers().masters().isEmpty()) {
            for (Port port : facts.fabric().inactivePorts()) {
                sweep.reportLink(
                        port,
                        "it stays in "
                                + (port.info().orElseThrow().state() == PortState.ARMED ? "Armed" : "Initialize"));
            }
        }
    }
}
