package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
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
        Optional<String> shard,
        DiscoveredFabric fabric,
        SweptPorts statuses,
        List<Finding> findings,
        List<Rule> rules,
        Map<String, String> incomplete,
        Map<String, String> skipped,
        Optional<Instant> recheck)
        implements Snapshot {
    static SweepSnapshot of(
            SweepFacts facts, Duration duration, int requests, List<Finding> findings, List<CheckResult> results) {
        return new SweepSnapshot(
                facts.now(),
                duration,
                requests,
                Optional.of(facts.shard())
                        .filter(part -> part.count() > 1)
                        .map(part -> part.number() + "/" + part.count()),
                facts.fabric(),
                facts.statuses(),
                findings,
                results.stream().map(CheckResult::rule).toList(),
                byKind(results, CheckResult::problem),
                byKind(results, CheckResult::skipped),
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

    private static Map<String, String> byKind(List<CheckResult> results, Function<CheckResult, Optional<String>> note) {
        Map<String, String> notes = new TreeMap<>();
        results.forEach(result ->
                note.apply(result).ifPresent(why -> notes.put(result.rule().kind(), why)));
        return Collections.unmodifiableMap(notes);
    }
}
