package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.prometheus.internal.SubnetMetrics.View;
import org.madrigal.wire.Guid;

/**
 * Each subnet's findings. What changes while a finding stands is no label, so that its alert does not start anew: the detail is left
 * out, and each mark is a metric of its own with the finding's labels.
 */
final class FindingMetrics {
    private FindingMetrics() {}

    static void write(List<View> subnets, Families families) throws IOException {
        families.gauge(
                "madrigal_findings",
                "How many findings of each kind stand",
                series -> subnets.forEach(it -> it.sweep().ifPresent(sweep -> count(it, sweep, series))));
        families.gauge(
                "madrigal_check_incomplete",
                "1 if the check for this kind of finding failed, or got no answer from a node",
                series -> subnets.forEach(it -> it.sweep().ifPresent(sweep -> incomplete(it, sweep, series))));
        families.gauge("madrigal_finding", "1 for each finding that stands", each(subnets, (subnet, finding) -> 1));
        families.gauge(
                "madrigal_finding_effect",
                "1 for each finding that follows from another",
                each(subnets, (subnet, finding) -> finding.cause().isPresent() ? 1 : 0));
        families.gauge(
                "madrigal_finding_unseen",
                "1 for each finding whose place cannot be seen, so that it stands as last seen",
                each(subnets, (subnet, finding) -> finding.unseenSince().isPresent() ? 1 : 0));
        families.gauge(
                "madrigal_finding_muted",
                "1 for each finding that is muted or accepted",
                each(subnets, (subnet, finding) -> subnet.isMuted().test(finding) ? 1 : 0));
        families.gauge(
                "madrigal_finding_affected_hosts",
                "How many adapter ports a finding cuts off, where it does",
                each(subnets, FindingMetrics::affectedHosts));
    }

    private static double affectedHosts(View subnet, Finding finding) {
        return (double)
                finding.affected().stream().filter(end -> end.port() != 0).count();
    }

    /** Leaves out the findings whose value is 0. */
    private static Consumer<Families.Series> each(List<View> subnets, ToDoubleBiFunction<View, Finding> value) {
        Map<Labels, Double> values = new HashMap<>();
        for (View subnet : subnets) {
            subnet.sweep()
                    .ifPresent(sweep -> sweep.findings().forEach(finding -> {
                        double own = value.applyAsDouble(subnet, finding);
                        if (own != 0) {
                            values.putIfAbsent(labels(subnet, finding, sweep), own);
                        }
                    }));
        }
        return series -> values.forEach(series::add);
    }

    private static Labels labels(View subnet, Finding finding, Snapshot sweep) {
        return kind(subnet, finding.rule())
                .merge(finding.link().map(link -> Labels.of("link", link)).orElse(Labels.EMPTY))
                .merge(end("", finding.near(), sweep))
                .merge(finding.far().map(far -> end("peer_", far, sweep)).orElse(Labels.EMPTY));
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
