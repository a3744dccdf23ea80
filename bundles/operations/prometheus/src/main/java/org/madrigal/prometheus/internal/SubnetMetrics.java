package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/** Each subnet's sweeps. */
final class SubnetMetrics {
    private SubnetMetrics() {}

    /** A subnet as one scrape sees it, though a sweep may end meanwhile. */
    record View(Labels labels, boolean failing, boolean unsaved, Optional<Snapshot> sweep, Predicate<Finding> isMuted) {
        static View of(Subnet subnet) {
            return new View(
                    Labels.of("subnet", subnet.uri()),
                    subnet.problem().isPresent(),
                    subnet.unsaved().isPresent(),
                    subnet.snapshot(),
                    finding -> subnet.muteOf(finding).isPresent());
        }
    }

    static void write(List<View> subnets, Families families) throws IOException {
        families.gauge(
                "infiniband_exporter_collect_errors",
                "1 if the last attempt at a sweep failed, or could not be saved",
                series -> subnets.forEach(it -> series.add(collector(it), it.failing() || it.unsaved() ? 1 : 0)));
        families.gauge(
                "madrigal_state_unsaved",
                "1 if the last sweep could not be saved, as on a full disk",
                series -> subnets.forEach(it -> series.add(it.labels(), it.unsaved() ? 1 : 0)));
        families.gauge(
                "infiniband_exporter_collect_timeouts",
                "Ports that gave no counters in the last sweep, though their links are not known to be down",
                each(subnets, sweep -> (double)
                        sweep.ports().stream().filter(PortMetrics::timedOut).count()));
        families.gauge(
                "infiniband_exporter_collector_duration_seconds",
                "How long the last sweep took",
                each(subnets, sweep -> sweep.duration().toNanos() / 1e9));
        families.gauge(
                "infiniband_exporter_last_execution",
                "When the last sweep ended, in seconds since 1970",
                each(subnets, sweep -> sweep.time().toEpochMilli() / 1e3));
        families.gauge(
                "madrigal_sweep_requests",
                "Requests of the last sweep",
                series -> subnets.forEach(
                        it -> it.sweep().ifPresent(sweep -> series.add(it.labels(), sweep.requests()))));
        FindingMetrics.write(subnets, families);
    }

    private static Consumer<Families.Series> each(List<View> subnets, ToDoubleFunction<Snapshot> value) {
        return series -> subnets.forEach(
                it -> it.sweep().ifPresent(sweep -> series.add(collector(it), value.applyAsDouble(sweep))));
    }

    private static Labels collector(View subnet) {
        return subnet.labels().add("collector", Role.SWITCH.toString());
    }
}
