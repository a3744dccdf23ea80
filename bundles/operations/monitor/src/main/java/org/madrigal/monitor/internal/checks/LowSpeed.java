package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.internal.structure.LinkAbilities;

final class LowSpeed implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "low-speed",
                Finding.Severity.WARNING,
                "See that the cable is rated for the speed and that both ports have it enabled, and reset the port.");
    }

    @Override
    public void run(Inspection sweep) {
        Evidence.workingLinks(sweep)
                .filter(LinkAbilities::isTooSlow)
                .forEach(link -> sweep.reportLink(
                        link.port(), link.port().speed() + ", where both ends support " + link.fastest()));
    }
}
