package org.madrigal.console.fabric.internal;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/** What a sweep says of a fabric to a script. */
enum Verdict {
    PASS,
    /** No such finding stands, but one may be missing: sweeps fail, or a check is incomplete. */
    UNKNOWN,
    FAIL;

    /** By the findings of this severity or worse that are not muted. */
    static Verdict of(Finding.Severity least, Subnet subnet, Snapshot sweep) {
        Predicate<Rule> counts = rule -> rule.severity().compareTo(least) >= 0;
        if (unmuted(subnet, sweep).stream().map(Finding::rule).anyMatch(counts)) {
            return FAIL;
        }
        boolean unknown = subnet.problem().isPresent()
                || sweep.rules().stream()
                        .filter(counts)
                        .anyMatch(rule -> sweep.incomplete().containsKey(rule.kind()));
        return unknown ? UNKNOWN : PASS;
    }

    /** An effect is muted with its cause. */
    static List<Finding> unmuted(Subnet subnet, Snapshot sweep) {
        Set<Finding.Id> muted = sweep.findings().stream()
                .filter(finding -> subnet.muteOf(finding).isPresent())
                .map(Finding::id)
                .collect(Collectors.toSet());
        return sweep.findings().stream()
                .filter(finding -> !muted.contains(finding.id())
                        && finding.cause().filter(muted::contains).isEmpty())
                .toList();
    }
}
