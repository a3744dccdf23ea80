package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.counters.SweptPorts;
import org.madrigal.monitor.internal.fabric.DiscoveredFabric;
import org.madrigal.monitor.internal.findings.CheckResult;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/**
 * What a sweep publishes.
 *
 * @param recheck when a finding will have expired, unless more happens
 */
record SweepSnapshot(
        Instant time,
        Duration duration,
        int requests,
        DiscoveredFabric fabric,
        SweptPorts statuses,
        List<Finding> findings,
        List<Rule> rules,
        Map<String, String> incomplete,
        Optional<Instant> recheck)
        implements Snapshot {
    static SweepSnapshot of(
            SweepFacts facts, Duration duration, int requests, List<Finding> findings, List<CheckResult> results) {
        Map<String, String> incomplete = new TreeMap<>();
        results.forEach(result ->
                result.problem().ifPresent(why -> incomplete.put(result.rule().kind(), why)));
        return new SweepSnapshot(
                facts.now(),
                duration,
                requests,
                facts.fabric(),
                facts.statuses(),
                findings,
                results.stream().map(CheckResult::rule).toList(),
                Collections.unmodifiableMap(incomplete),
                facts.recent().errorsExpire());
    }

    @Override
    public Instant discovered() {
        return fabric.time();
    }

    @Override
    public Topology topology() {
        return fabric.topology();
    }

    @Override
    public List<PortStatus> ports() {
        return Collections.unmodifiableList(statuses.all());
    }

    @Override
    public Optional<PortStatus> status(Port port) {
        return statuses.of(port).map(PortStatus.class::cast);
    }
}
