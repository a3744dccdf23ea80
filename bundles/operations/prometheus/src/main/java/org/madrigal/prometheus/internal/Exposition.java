package org.madrigal.prometheus.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;

/** All metrics, in Prometheus's text format. */
record Exposition(Monitor monitor, Platform platform, boolean hcas) {
    void write(Instant now, List<ProblemSource> problems, OutputStream out) throws IOException {
        var families = new Families(out);
        List<SubnetMetrics.View> subnets =
                monitor.subnets().stream().map(SubnetMetrics.View::of).toList();
        List<Snapshot> sweeps =
                subnets.stream().flatMap(it -> it.sweep().stream()).toList();
        SubnetMetrics.write(subnets, families);
        new PortMetrics(Role.SWITCH, sweeps, families).write(now);
        if (hcas) {
            new PortMetrics(Role.HCA, sweeps, families).write(now);
        }
        PlatformMetrics.write(platform, families);
        PlatformMetrics.writeProblems(problems, families);
    }
}
