package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.Traffic;

/** What {@code mad:ports}, {@code mad:stats}, {@code mad:agents} and {@code madrigal status} show. */
final class PlatformMetrics {
    private static final List<Integer> PERCENTILES = List.of(50, 99, 100);

    private PlatformMetrics() {}

    static void write(Platform platform, Families families) throws IOException {
        Map<Labels, PortReport> ports = new LinkedHashMap<>();
        platform.ports().forEach(port -> ports.putIfAbsent(Labels.of("subnet", port.uri()), port));
        families.gauge(
                "madrigal_port_open",
                "1 if the local port is open",
                series -> ports.forEach(
                        (labels, port) -> series.add(labels, port.state() == PortReport.State.OPEN ? 1 : 0)));
        families.counter(
                "madrigal_port_events",
                "Packets, requests, retries, timeouts and the like on the local port",
                named(ports, "event", Traffic::counters));
        families.counter("madrigal_port_drops", "Dropped packets", named(ports, "reason", Traffic::drops));
        families.gauge(
                "madrigal_port_latency_seconds",
                "From a request to its response, since the port was configured",
                series -> ports.forEach((labels, port) -> latencies(labels, port.traffic(), series)));

        List<AgentReport> agents = platform.agents();
        families.counter("madrigal_agent_handled", "Requests that an agent took", byName(agents, AgentReport::handled));
        families.counter("madrigal_agent_failed", "Requests whose handler threw", byName(agents, AgentReport::failed));
        families.counter(
                "madrigal_agent_refused", "Requests past an agent's limits", byName(agents, AgentReport::refused));
    }

    static void writeProblems(List<ProblemSource> sources, Families families) throws IOException {
        families.gauge(
                "madrigal_problem",
                "1 for each thing that is wrong with the instance itself, such as a refused jar or a bad setting",
                series -> sources.stream()
                        .flatMap(source -> source.problems().stream())
                        .distinct()
                        .forEach(problem -> series.add(
                                Labels.of(
                                        "kind",
                                        problem.kind().label(),
                                        "subject",
                                        problem.subject(),
                                        "source",
                                        problem.source(),
                                        "cause",
                                        problem.cause()),
                                1)));
    }

    private static Consumer<Families.Series> named(
            Map<Labels, PortReport> ports, String label, Function<Traffic, Map<String, Long>> counts) {
        return series -> ports.forEach((labels, port) -> counts.apply(port.traffic())
                .forEach((name, count) -> series.add(labels.add(label, name), count.doubleValue())));
    }

    private static void latencies(Labels port, Traffic traffic, Families.Series series) {
        Map<String, Traffic.Latency> byName = new TreeMap<>();
        traffic.latencies().forEach((madClass, latency) -> byName.put(madClass.toString(), latency));
        byName.forEach((madClass, latency) -> PERCENTILES.forEach(percent -> series.add(
                port.add("class", madClass).add("percentile", percent.toString()),
                latency.percentile(percent).toNanos() / 1e9)));
    }

    /** Versions of one agent share a name. */
    private static Consumer<Families.Series> byName(List<AgentReport> agents, ToLongFunction<AgentReport> count) {
        return series -> agents.stream()
                .collect(Collectors.groupingBy(AgentReport::name, Collectors.summingLong(count)))
                .forEach((name, sum) -> series.add(Labels.of("agent", name), sum.doubleValue()));
    }
}
