package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/** What a sweep publishes. */
record SweepSnapshot(
        Instant time,
        Duration duration,
        int requests,
        DiscoveredFabric fabric,
        SweptPorts statuses,
        List<Finding> findings)
        implements Snapshot {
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
