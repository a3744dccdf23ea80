package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;

/** Reports a fault of a whole switch, or of one port of an adapter. Either is named by a cable, so that it can be found. */
final class EndPortFault {
    private EndPortFault() {}

    static void report(Inspection sweep, Port endPort, String detail) {
        Port near = Ports.cabled(endPort);
        if (endPort.node().isSwitch()) {
            SweepInspection.report(sweep, Finding.Scope.NODE, near, near.peer().map(End::of), detail);
        } else {
            sweep.report(near, detail);
        }
    }
}
