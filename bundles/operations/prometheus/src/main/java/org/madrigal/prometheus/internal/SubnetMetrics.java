package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.madrigal.monitor.End;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.wire.Guid;

/** Each subnet's sweeps and findings. */
final class SubnetMetrics {
    private SubnetMetrics() {}

    /** A subnet as one scrape sees it, though a sweep may end meanwhile. */
    record View(Labels labels, boolean failing, Optional<Snapshot> sweep) {
        static View of(Subnet subnet) {
            return new View(Labels.of("subnet", subnet.uri()), subnet.problem().isPresent(), subnet.snapshot());
        }
    }

    static void write(List<View> subnets, Families families) throws IOException {
        families.gauge(
                "infiniband_exporter_collect_errors",
                "1 if the last attempt at a sweep failed",
                series -> subnets.forEach(it -> series.add(collector(it), it.failing() ? 1 : 0)));
        families.gauge(
                "infiniband_exporter_collect_timeouts",
                "Ports that gave no counters in the last sweep, though their links are not known to be down",
                each(subnets, sweep -> (double) sweep.ports().stream()
                        .filter(port -> port.state() == PortStatus.State.SILENT)
                        .count()));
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
        families.gauge(
                "madrigal_findings",
                "How many findings of each kind stand",
                series -> subnets.forEach(it -> it.sweep().ifPresent(sweep -> count(it, sweep, series))));
        families.gauge(
                "madrigal_check_incomplete",
                "1 if the check for this kind of finding failed, or got no answer from a node",
                series -> subnets.forEach(it -> it.sweep().ifPresent(sweep -> incomplete(it, sweep, series))));
        families.gauge(
                "madrigal_finding",
                "1 for each finding that stands",
                series -> subnets.forEach(it -> it.sweep().ifPresent(sweep -> list(it, sweep, series))));
    }

    private static Consumer<Families.Series> each(List<View> subnets, ToDoubleFunction<Snapshot> value) {
        return series -> subnets.forEach(
                it -> it.sweep().ifPresent(sweep -> series.add(collector(it), value.applyAsDouble(sweep))));
    }

    private static Labels collector(View subnet) {
        return subnet.labels().add("collector", Role.SWITCH.toString());
    }

    private static void count(View subnet, Snapshot sweep, Families.Series series) {
        Map<String, Long> counts = sweep.findings().stream()
                .collect(Collectors.groupingBy(it -> it.rule().kind(), Collectors.counting()));
        sweep.rules()
                .forEach(rule -> series.add(
                        kind(subnet, rule), counts.getOrDefault(rule.kind(), 0L).doubleValue()));
    }

    private static void incomplete(View subnet, Snapshot sweep, Families.Series series) {
        sweep.rules()
                .forEach(rule -> series.add(
                        subnet.labels().add("kind", rule.kind()),
                        sweep.incomplete().containsKey(rule.kind()) ? 1 : 0));
    }

    /** The detail changes while a finding stands, and is no label so that an alert does not start anew. */
    private static void list(View subnet, Snapshot sweep, Families.Series series) {
        sweep.findings().stream()
                .map(finding -> kind(subnet, finding.rule())
                        .merge(end("", finding.near(), sweep))
                        .merge(finding.far()
                                .map(far -> end("peer_", far, sweep))
                                .orElse(Labels.EMPTY)))
                .distinct()
                .forEach(labels -> series.add(labels, 1));
    }

    private static Labels kind(View subnet, Rule rule) {
        return subnet.labels()
                .merge(Labels.of(
                        "kind", rule.kind(), "severity", rule.severity().toString()));
    }

    /** By port GUID, as the port's other series are; for a node that is only in the plan, by node GUID. */
    private static Labels end(String prefix, End end, Snapshot sweep) {
        Guid guid = sweep.topology()
                .node(end.node())
                .filter(node -> node.hasPort(end.port()))
                .map(node -> node.port(end.port()).guid())
                .filter(known -> known.value() != 0)
                .orElse(end.node());
        return Labels.of(
                prefix + "guid",
                guid.toString(),
                prefix + "port",
                Integer.toString(end.port()),
                prefix + "name",
                end.name());
    }
}
