package org.madrigal.monitor.internal.checks;

import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.settings.Thresholds;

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
        Evidence.needsCounters(sweep, limit.window());
        sweep.judgesOnly(port -> limit.isCoveredBy(sweep.watched(port)) || !port.isLinked());
        for (PortStatus status : sweep.ports()) {
            long flaps = sweep.recentFlaps(status.port());
            if (status.isCurrent() && flaps >= limit.count()) {
                sweep.reportLink(status.port(), "down " + limit.describe(flaps, "times"));
            }
        }
    }
}
