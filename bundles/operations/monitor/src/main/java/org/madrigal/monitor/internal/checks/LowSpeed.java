package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.wire.smp.LinkSpeed;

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
        LinkAbilities.ofWorkingLinks(sweep).forEach(link -> {
            LinkSpeed speed = link.port().speed();
            if (speed != LinkSpeed.UNKNOWN && speed.compareTo(link.fastest()) < 0) {
                sweep.reportLink(link.port(), speed + ", where both ends support " + link.fastest());
            }
        });
    }
}
