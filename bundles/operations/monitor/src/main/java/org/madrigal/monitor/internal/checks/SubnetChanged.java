package org.madrigal.monitor.internal.checks;

import java.util.stream.Stream;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;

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
            sweep.plan()
                    .ifPresent(plan -> Stream.of(plan, sweep.topology())
                            .flatMap(Ports::cables)
                            .forEach(port -> report.explains(Finding.Kind.PLAN_MISMATCH.toString(), port)));
        });
    }
}
