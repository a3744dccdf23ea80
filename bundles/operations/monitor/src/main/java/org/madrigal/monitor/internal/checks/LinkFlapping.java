package org.madrigal.monitor.internal.checks;

import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;

record LinkFlapping(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "link-flapping",
                Finding.Severity.CRITICAL,
                "Disable the port with ibportstate to stop the rerouting, then reseat or replace the cable.");
    }

    @Override
    public void run(Inspection sweep) {
        Thresholds.Count limit = thresholds.get().flaps();
        for (PortStatus status : sweep.ports()) {
            long flaps = sweep.recentFlaps(status.port());
            if (flaps >= limit.count()) {
                sweep.reportLink(status.port(), "down " + limit.describe(flaps, "times"));
            }
        }
    }
}
