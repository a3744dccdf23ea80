package org.madrigal.checks.routes.internal;

import java.util.Locale;
import org.madrigal.client.routes.internal.analysis.RouteReport;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The switches where paths end. An adapter with no active link is a finding of another kind. */
@Component
public final class MissingPaths implements Check {
    private final RouteJudge routes;

    @Activate
    public MissingPaths(@Reference RouteJudge routes) {
        this.routes = routes;
    }

    @Override
    public Rule rule() {
        return new Rule(
                "missing-paths",
                Finding.Severity.CRITICAL,
                "Read the subnet manager's log, and check its engine and root switches. Then run fabric:check again.");
    }

    @Override
    public void run(Inspection sweep) {
        routes.judge(
                sweep,
                report -> report.breaks().stream()
                        .filter(end -> end.cause() != RouteReport.Cause.UNUSABLE_PORT
                                && !end.cause().isUnknown())
                        .forEach(end -> sweep.report(
                                end.at().node(),
                                String.format(
                                        Locale.ROOT,
                                        "%,d paths end here: %s%s",
                                        end.paths(),
                                        end.cause().why(),
                                        end.example()
                                                .map(route -> "; see " + route.command())
                                                .orElse("")))));
    }
}
