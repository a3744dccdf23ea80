package org.madrigal.monitor.internal.findings;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;

/**
 * What one run of a check found.
 *
 * @param effects the findings that follow from what it found, each with its cause
 * @param unseen the earlier findings about which the run says nothing, so that they stand
 * @param grace how long a fault must have been reported before it is raised
 * @param problem why it is incomplete
 * @param skipped why it had too little to go by
 */
public record CheckResult(
        Rule rule,
        List<Fault> found,
        Map<Fault.Key, Finding.Id> effects,
        Set<Fault.Key> unseen,
        Duration grace,
        Optional<String> problem,
        Optional<String> skipped,
        boolean holdsUntilDiscovery) {}
