package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.wire.smp.PhysicalState;

final class LinkDown implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "link-down",
                Finding.Severity.CRITICAL,
                "Reseat or replace the cable, and see that both nodes have power. If it is gone for good, run fabric:sweep --forget.");
    }

    @Override
    public void run(Inspection sweep) {
        sweep.judgesOnly(port -> !port.isLinked() || Ports.isStateKnown(port));
        Ports.all(sweep.topology())
                .filter(port -> port.isLinked() && Ports.saysDown(port))
                .forEach(port -> {
                    boolean disabled = port.info().orElseThrow().physicalState() == PhysicalState.DISABLED;
                    sweep.reportLink(
                            port, disabled ? "the port is disabled" : "it was " + port.width() + " " + port.speed());
                });
    }
}
