package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;

final class DuplicateLid implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "duplicate-lid",
                Finding.Severity.CRITICAL,
                "See that one subnet manager is master, and have it sweep or assign LIDs anew.");
    }

    @Override
    public void run(Inspection sweep) {
        SweepInspection.factsOf(sweep)
                .fabric()
                .lidConflicts()
                .forEach((port, rival) ->
                        EndPortFault.report(sweep, port, port.lid() + " is also that of " + End.of(rival)));
    }
}
