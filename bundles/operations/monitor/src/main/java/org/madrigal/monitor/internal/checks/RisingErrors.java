package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.wire.pm.Counter;

public record RisingErrors(Supplier<Thresholds> thresholds) implements Check {
    /** Relay errors and dropped management packets are left out, since they rise on healthy links too. */
    public static final List<Counter> COUNTED = List.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_ERROR_RECOVERIES,
            Counter.RCV_ERRORS,
            Counter.RCV_REMOTE_PHYSICAL_ERRORS,
            Counter.LOCAL_LINK_INTEGRITY_ERRORS,
            Counter.EXCESSIVE_BUFFER_OVERRUNS,
            Counter.XMIT_DISCARDS,
            Counter.XMIT_CONSTRAINT_ERRORS,
            Counter.RCV_CONSTRAINT_ERRORS);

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
        for (PortStatus status : sweep.ports()) {
            long errors = sweep.recentErrors(status.port());
            if (errors >= limit.count()) {
                String rising = COUNTED.stream()
                        .filter(counter -> status.rate(counter).orElse(0) > 0)
                        .map(Counter::fieldName)
                        .collect(Collectors.joining(", "));
                sweep.report(
                        status.port(), limit.describe(errors, "errors") + (rising.isEmpty() ? "" : ", now " + rising));
            }
        }
    }
}
