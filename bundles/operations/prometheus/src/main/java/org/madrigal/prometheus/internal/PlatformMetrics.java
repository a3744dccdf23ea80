package org.madrigal.prometheus.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.madrigal.api.metrics.MetricSource;
import org.madrigal.api.metrics.Metrics;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.Traffic;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What {@code mad:ports}, {@code mad:stats} and {@code mad:agents} show. */
@Component(property = "service.ranking:Integer=" + Integer.MAX_VALUE)
public final class PlatformMetrics implements MetricSource {
    private static final List<Integer> PERCENTILES = List.of(50, 99, 100);

    private final Platform platform;

    @Activate
    public PlatformMetrics(@Reference Platform platform) {
        this.platform = platform;
    }

    @Override
    public void collect(Metrics metrics) {
        Metrics.Family open = metrics.gauge("madrigal_port_open", "1 if the local port is open", "subnet");
        Metrics.Family events = metrics.counter(
                "madrigal_port_events",
                "Packets, requests, retries, timeouts and the like on the local port",
                "subnet",
                "event");
        Metrics.Family drops = metrics.counter("madrigal_port_drops", "Dropped packets", "subnet", "reason");
        Metrics.Family latency = metrics.gauge(
                "madrigal_port_latency_seconds",
                "From a request to its response, since the port was configured",
                "subnet",
                "class",
                "percentile");
        Map<String, PortReport> ports = new LinkedHashMap<>();
        platform.ports().forEach(port -> ports.putIfAbsent(port.uri(), port));
        ports.forEach((uri, port) -> {
            Traffic traffic = port.traffic();
            open.add(port.state() == PortReport.State.OPEN ? 1 : 0, uri);
            traffic.counters().forEach((name, count) -> events.add(count.doubleValue(), uri, name));
            traffic.drops().forEach((name, count) -> drops.add(count.doubleValue(), uri, name));
            latencies(uri, traffic, latency);
        });

        List<AgentReport> agents = platform.agents();
        byName(
                agents,
                AgentReport::handled,
                metrics.counter("madrigal_agent_handled", "Requests that an agent took", "agent"));
        byName(
                agents,
                AgentReport::failed,
                metrics.counter("madrigal_agent_failed", "Requests whose handler threw", "agent"));
        byName(
                agents,
                AgentReport::refused,
                metrics.counter("madrigal_agent_refused", "Requests past an agent's limits", "agent"));
    }

    private static void latencies(String uri, Traffic traffic, Metrics.Family family) {
        Map<String, Traffic.Latency> byName = new TreeMap<>();
        traffic.latencies().forEach((madClass, latency) -> byName.put(madClass.toString(), latency));
        byName.forEach((madClass, latency) -> PERCENTILES.forEach(
                percent -> family.add(latency.percentile(percent).toNanos() / 1e9, uri, madClass, percent.toString())));
    }

    /** Versions of one agent share a name. */
    private static void byName(List<AgentReport> agents, ToLongFunction<AgentReport> count, Metrics.Family family) {
        agents.stream()
                .collect(Collectors.groupingBy(AgentReport::name, Collectors.summingLong(count)))
                .forEach((name, sum) -> family.add(sum.doubleValue(), name));
    }
}
