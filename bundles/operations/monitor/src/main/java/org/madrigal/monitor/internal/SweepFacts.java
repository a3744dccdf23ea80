package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/**
 * What the checks of one sweep read. It is immutable, since they run off the monitor's loop.
 *
 * @param withoutCounters the end ports that discovery reached but that gave no counters, each with the cause
 */
record SweepFacts(
        Instant now,
        Shard shard,
        DiscoveredFabric fabric,
        SweptPorts statuses,
        Optional<Topology> plan,
        RecentTrouble recent,
        Map<Port, String> withoutCounters) {}
