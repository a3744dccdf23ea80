package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

final class LocalPortDown implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "local-port-down",
                Finding.Severity.CRITICAL,
                "Nothing of the fabric can be seen. Check this host's cable, and the switch that it leads to.");
    }

    @Override
    public void run(Inspection sweep) {
        Port origin = sweep.topology().origin();
        if (Ports.isLocalPortDown(sweep.topology())) {
            Inspection.Report report =
                    sweep.reportSubnet(origin, "the local port has no link, so the fabric is not watched");
            Ports.ofEndPort(origin).forEach(port -> report.explains(Finding.Kind.LINK_DOWN.toString(), port));
        }
    }
}
