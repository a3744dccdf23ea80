package org.madrigal.monitor.internal.checks;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.internal.structure.LinkAbilities;

final class LowWidth implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "low-width",
                Finding.Severity.WARNING,
                "A lane has failed, or a width is not enabled. Reseat or replace the cable, and reset the port.");
    }

    @Override
    public void run(Inspection sweep) {
        Evidence.workingLinks(sweep)
                .filter(LinkAbilities::isTooNarrow)
                .forEach(link -> sweep.reportLink(
                        link.port(), link.port().width() + ", where both ends support " + link.widest()));
    }
}
