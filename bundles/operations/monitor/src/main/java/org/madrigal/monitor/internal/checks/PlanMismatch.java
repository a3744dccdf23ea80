package org.madrigal.monitor.internal.checks;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.plan.Comparison;
import org.madrigal.monitor.internal.plan.Difference;
import org.madrigal.monitor.internal.plan.SavedPlan;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

/** Reports each cable that differs from the plan, and each planned node that is missing. */
final class PlanMismatch implements Check {
    private static final String KIND = Finding.Kind.PLAN_MISMATCH.toString();
    private static final Duration MATCHING_TIME = Duration.ofSeconds(50);

    @Override
    public Rule rule() {
        return new Rule(
                KIND,
                Finding.Severity.WARNING,
                "Lay the cable as the plan has it. If the fabric is right, correct the plan and give it to fabric:plan save again.");
    }

    @Override
    public void run(Inspection sweep) {
        SavedPlan plan = SweepInspection.factsOf(sweep).plan().orElse(null);
        if (plan == null) {
            sweep.judgesOnly(port -> true);
            sweep.cannotTell("there is no plan: save one with fabric:plan save FILE");
        } else if (!Ports.isLocalPortDown(sweep.topology())) {
            // Nothing is waited for: this only adds time, since a full subnet on a busy host can take more than a check
            // has.
            sweep.await(
                    CompletableFuture.completedFuture(plan),
                    MATCHING_TIME,
                    same -> report(plan.comparedWith(sweep.topology()), sweep));
        }
    }

    private static void report(Comparison comparison, Inspection sweep) {
        sweep.judgesOnly(comparison::judges);
        if (!comparison.caveats().isEmpty()) {
            sweep.cannotTell(String.join("; ", comparison.caveats()));
        }
        Map<Port, Inspection.Report> reports = new HashMap<>();
        for (Difference difference : comparison.differences()) {
            Port port = difference.port();
            reports.put(
                    port,
                    difference.ofNode()
                            ? sweep.report(port.node(), difference.detail())
                            : sweep.report(port, difference.detail()));
            difference.cause().map(reports::get).ifPresent(cause -> cause.explains(KIND, port));
        }
    }
}
