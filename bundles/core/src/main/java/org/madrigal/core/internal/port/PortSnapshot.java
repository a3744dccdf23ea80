package org.madrigal.core.internal.port;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.Traffic;

record PortSnapshot(
        String uri,
        State state,
        Optional<String> problem,
        boolean simulated,
        int opens,
        Optional<LocalPort> local,
        int attachedPorts,
        List<QueueReport> queuePairs,
        Traffic traffic,
        Traffic otherPorts)
        implements PortReport {}
