package org.madrigal.checks.routes.internal;

import java.util.Locale;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Paths that cross more links than they need. */
@Component
public final class LongPaths implements Check {
    private final RouteJudge routes;

    @Activate
    public LongPaths(@Reference RouteJudge routes) {
        this.routes = routes;
    }

    @Override
    public Rule rule() {
        return new Rule(
                "long-paths",
                Finding.Severity.WARNING,
                "Mend missing links first: updn and ftree go round them. fabric:routes has more.");
    }

    @Override
    public void run(Inspection sweep) {
        routes.judge(
                sweep,
                report -> report.longest()
                        .ifPresent(worst -> sweep.reportSubnet(
                                sweep.topology().origin(),
                                String.format(
                                        Locale.ROOT,
                                        "%,d paths are longer than they need be, by up to %d links; see %s",
                                        report.longPaths(),
                                        worst.hops() - worst.shortest(),
                                        worst.route().command()))));
    }
}
