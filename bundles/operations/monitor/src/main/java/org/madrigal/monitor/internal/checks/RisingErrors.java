package org.madrigal.monitor.internal.checks;

import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.counters.RecentTrouble;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.wire.pm.Counter;

record RisingErrors(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "rising-errors",
                Finding.Severity.WARNING,
                "For symbol and receive errors, clean, reseat or replace the cable. For discards, look for a link that is full or down.");
    }

    @Override
    public void run(Inspection sweep) {
        Thresholds.Count limit = thresholds.get().errors();
        Evidence.needsCounters(sweep, limit.window());
        sweep.judgesOnly(port -> limit.isCoveredBy(sweep.watched(port)) || !port.isLinked());
        for (PortStatus status : sweep.ports()) {
            long errors = sweep.recentErrors(status.port());
            if (status.isCurrent() && errors >= limit.count()) {
                String rising = RecentTrouble.ERRORS.stream()
                        .filter(counter -> status.rate(counter).orElse(0) > 0)
                        .map(Counter::fieldName)
                        .collect(Collectors.joining(", "));
                sweep.report(
                        status.port(), limit.describe(errors, "errors") + (rising.isEmpty() ? "" : ", now " + rising));
            }
        }
    }
}
