package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;

/** All metrics, in Prometheus's text format. Those of the sweeps are streamed and not collected, since they can be millions. */
record Exposition(Monitor monitor, MetricSources sources, boolean hcas, boolean omitZeros) {
    static final String PROBLEM = "madrigal_problem";

    void write(Instant now, List<ProblemSource> problems, OutputStream out) throws IOException {
        var families = new Families(out);
        List<SubnetMetrics.View> subnets =
                monitor.subnets().stream().map(SubnetMetrics.View::of).toList();
        List<Snapshot> sweeps =
                subnets.stream().flatMap(it -> it.sweep().stream()).toList();
        SubnetMetrics.write(subnets, families);
        new PortMetrics(Role.SWITCH, sweeps, families).write(now, omitZeros);
        if (hcas) {
            new PortMetrics(Role.HCA, sweeps, families).write(now, omitZeros);
        }
        sources.write(families);
        // Last, so that it has the sources that have just failed.
        families.gauge(
                PROBLEM,
                "1 for each thing that is wrong with the instance itself, such as a refused jar or a bad setting",
                series -> problems.stream()
                        .flatMap(source -> source.problems().stream())
                        .distinct()
                        .forEach(problem -> series.add(labels(problem), 1)));
    }

    private static Labels labels(InstanceProblem problem) {
        return Labels.of(
                "kind",
                problem.kind().label(),
                "subject",
                problem.subject(),
                "source",
                problem.source(),
                "cause",
                problem.cause());
    }
}
