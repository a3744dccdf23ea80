package org.madrigal.monitor.internal.checks;

import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.monitor.internal.sweep.SweepFacts;

/** A failover is over at once, so it stands for as long as a flap counts. */
record SmFailover(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "sm-failover",
                Finding.Severity.WARNING,
                "If the change was not planned, see why in the earlier master's log, and that a standby is left.");
    }

    @Override
    public void run(Inspection sweep) {
        SweepFacts facts = SweepInspection.factsOf(sweep);
        facts.master()
                .filter(master -> facts.now()
                        .isBefore(master.since().plus(thresholds.get().flaps().window())))
                .ifPresent(master -> master.predecessor()
                        .ifPresent(before -> PortId.of(master.port())
                                .in(sweep.topology())
                                .ifPresent(port -> sweep.reportSubnet(
                                        port, "the master moved from " + before + " to " + master.port()))));
    }
}
