package org.madrigal.checks.routes.internal;

import java.util.Locale;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Links with far more than their share of destinations. */
@Component
public final class UnevenLoad implements Check {
    private final RouteJudge routes;

    @Activate
    public UnevenLoad(@Reference RouteJudge routes) {
        this.routes = routes;
    }

    @Override
    public Rule rule() {
        return new Rule(
                "uneven-load",
                Finding.Severity.WARNING,
                "Mend missing links first, then have the subnet manager route afresh. fabric:routes lists the links.");
    }

    @Override
    public void run(Inspection sweep) {
        routes.judge(
                sweep,
                report -> report.unevenLinks().stream()
                        .findFirst()
                        .ifPresent(worst -> sweep.reportSubnet(
                                sweep.topology().origin(),
                                String.format(
                                        Locale.ROOT,
                                        "%,d links carry twice their share of destinations or more; %s has %d, where %d would be even",
                                        report.unevenLinks().size(),
                                        End.of(worst.exit()),
                                        worst.destinations(),
                                        Math.round(worst.evenShare())))));
    }
}
