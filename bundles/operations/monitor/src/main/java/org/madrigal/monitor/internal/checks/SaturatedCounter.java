package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.StringJoiner;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.counters.SweptPorts;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.wire.pm.Counter;

final class SaturatedCounter implements Check {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    @Override
    public Rule rule() {
        return new Rule(
                "saturated-counter",
                Finding.Severity.WARNING,
                "Clear it with perfquery -R, or set the monitor's clearCounters. Until then its total is a lower bound.");
    }

    @Override
    public void run(Inspection sweep) {
        SweptPorts statuses = SweepInspection.factsOf(sweep).statuses();
        Evidence.needsCounters(sweep);
        sweep.judgesOnly(port -> statuses.of(port).map(PortStatus::isCurrent).orElse(true));
        for (PortStatus status : sweep.ports()) {
            var names = new StringJoiner(", ");
            for (Counter counter : COUNTERS) {
                if (status.isCurrent() && status.saturated(counter)) {
                    names.add(counter.fieldName());
                }
            }
            if (names.length() > 0) {
                sweep.report(status.port(), "at the maximum: " + names);
            }
        }
    }
}
