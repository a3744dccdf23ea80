package org.madrigal.checks.routes.internal;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Links that wait for each other in a circle. */
@Component
public final class CreditLoop implements Check {
    private final RouteJudge routes;

    @Activate
    public CreditLoop(@Reference RouteJudge routes) {
        this.routes = routes;
    }

    @Override
    public Rule rule() {
        return new Rule(
                "credit-loop",
                Finding.Severity.WARNING,
                "Mend the cabling, or route with updn or ftree. fabric:routes shows each step. An engine that uses several virtual lanes may be safe.");
    }

    @Override
    public void run(Inspection sweep) {
        routes.judge(
                sweep,
                report -> report.creditLoops()
                        .forEach(loop -> sweep.reportSubnet(
                                loop.get(0).exit(),
                                loop.size() + " links can deadlock if all traffic shares one virtual lane; see "
                                        + loop.get(0).route().command())));
    }
}
