package org.madrigal.checks.routes.internal;

import java.util.Locale;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Multicast trees with a loop or a gap. */
@Component
public final class MulticastTree implements Check {
    private final RouteJudge routes;

    @Activate
    public MulticastTree(@Reference RouteJudge routes) {
        this.routes = routes;
    }

    @Override
    public Rule rule() {
        return new Rule(
                "multicast-tree",
                Finding.Severity.WARNING,
                "Have the subnet manager sweep again, as with a SIGHUP to OpenSM. fabric:routes lists each group.");
    }

    @Override
    public void run(Inspection sweep) {
        routes.judge(
                sweep,
                report -> report.multicastFaults().stream()
                        .findFirst()
                        .ifPresent(first -> sweep.reportSubnet(
                                sweep.topology().origin(),
                                String.format(
                                        Locale.ROOT,
                                        "%d in %d groups, such as MLID 0x%x: %s",
                                        report.multicastFaults().size(),
                                        report.multicastGroups(),
                                        first.lid(),
                                        first.problem()))));
    }
}
