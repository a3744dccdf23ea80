package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;

final class SubnetChanged implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "subnet-changed",
                Finding.Severity.WARNING,
                "Move this host's cable back, or take the new subnet as the one to watch with fabric:sweep --forget.");
    }

    @Override
    public void run(Inspection sweep) {
        SweepInspection.factsOf(sweep).subnets().left().ifPresent(left -> {
            Inspection.Report report = sweep.reportSubnet(
                    sweep.topology().origin(),
                    "the port leads to another subnet than before, and the " + left.topology()
                            + " of that are not watched");
            SweepInspection.factsOf(sweep).plan().stream()
                    .flatMap(plan -> plan.comparedWith(sweep.topology()).differences().stream())
                    .forEach(difference -> report.explains(Finding.Kind.PLAN_MISMATCH.toString(), difference.port()));
        });
    }
}
