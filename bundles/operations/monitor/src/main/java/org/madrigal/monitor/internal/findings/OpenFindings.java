package org.madrigal.monitor.internal.findings;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** The findings that stand. One is cleared only by a check that has seen its place. */
final class OpenFindings {
    /** How long the findings of a check that has gone wait for it, so that an update or a restart raises nothing anew. */
    static final Duration WAIT_FOR_CHECK = Duration.ofMinutes(1);

    private static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity)
            .thenComparing(finding -> finding.cause().isEmpty())
            .thenComparing(Finding::since)
            .reversed()
            .thenComparing(Finding::kind)
            .thenComparing(finding -> finding.rule().kind())
            .thenComparing(finding -> finding.near().name())
            .thenComparing(finding -> finding.near().node())
            .thenComparingInt(finding -> finding.near().port());

    private Map<Fault.Key, Fault> open = new LinkedHashMap<>();

    /** The faults that are within their grace time, and when each was first reported. */
    private Map<Fault.Key, Instant> pending = Map.of();

    /** The kinds that have open findings and no check, and since when. */
    private Map<String, Instant> unchecked = Map.of();

    private Predicate<Guid> elsewhere = node -> false;

    OpenFindings(List<Fault> stored) {
        stored.forEach(finding -> open.put(finding.key(), finding));
    }

    /** Returns the changes. The findings of nodes that are in another subnet wait there, and are not shown. */
    List<FindingEvent> update(List<CheckResult> results, Predicate<Guid> inAnotherSubnet, Instant now) {
        Map<Fault.Key, Fault> before = open;
        elsewhere = inAnotherSubnet;
        open = takeReported(results, now);
        keepUnseen(before, results, now);
        linkCauses(before, results);
        Stream<FindingEvent> cleared = before.values().stream()
                .filter(finding -> !open.containsKey(finding.key()))
                .map(finding -> new FindingEvent(now, FindingEvent.Change.CLEARED, finding));
        Stream<FindingEvent> raised = open.values().stream()
                .filter(finding -> !before.containsKey(finding.key()))
                .map(finding -> new FindingEvent(now, FindingEvent.Change.RAISED, finding));
        return Stream.concat(cleared, raised).toList();
    }

    Collection<Fault> all() {
        return open.values();
    }

    boolean isOpen(Finding.Kind kind, Port near) {
        return open.containsKey(new Fault.Key(kind.toString(), PortId.of(near)));
    }

    /** Without those whose check has gone. */
    List<Finding> shown() {
        return open.values().stream()
                .filter(finding -> !unchecked.containsKey(finding.rule().kind())
                        && !elsewhere.test(finding.near().node()))
                .map(Finding.class::cast)
                .sorted(WORST_FIRST)
                .toList();
    }

    /** A finding that was already open keeps its time. */
    private Map<Fault.Key, Fault> takeReported(List<CheckResult> results, Instant now) {
        Map<Fault.Key, Fault> reported = new LinkedHashMap<>();
        Map<Fault.Key, Instant> stillPending = new HashMap<>();
        for (CheckResult result : results) {
            for (Fault found : result.found()) {
                Fault standing = open.get(found.key());
                Instant first = standing == null ? pending.getOrDefault(found.key(), now) : standing.since();
                if (standing == null && Duration.between(first, now).abs().compareTo(result.grace()) < 0) {
                    stillPending.put(found.key(), first);
                } else {
                    reported.put(found.key(), found.standingSince(first));
                }
            }
        }
        pending = stillPending;
        return reported;
    }

    private void keepUnseen(Map<Fault.Key, Fault> before, List<CheckResult> results, Instant now) {
        Map<String, CheckResult> byKind = new HashMap<>();
        results.forEach(result -> byKind.put(result.rule().kind(), result));
        Map<String, Instant> stillUnchecked = new HashMap<>();
        before.forEach((key, finding) -> {
            CheckResult result = byKind.get(key.kind());
            boolean stands = result != null
                    ? result.unseen().contains(key) || elsewhere.test(key.near().node())
                    : stillUnchecked
                            .computeIfAbsent(key.kind(), kind -> unchecked.getOrDefault(kind, now))
                            .plus(WAIT_FOR_CHECK)
                            .isAfter(now);
            if (stands) {
                open.putIfAbsent(key, finding.unseen(now));
            }
        });
        unchecked = stillUnchecked;
    }

    /** What is not seen keeps its cause until that is cleared. The cause of a cause takes its place. */
    private void linkCauses(Map<Fault.Key, Fault> before, List<CheckResult> results) {
        Map<Fault.Key, Finding.Id> causes = new HashMap<>();
        open.forEach((key, finding) -> finding.cause()
                .filter(cause -> open.containsKey(Fault.Key.of(cause)) || !before.containsKey(Fault.Key.of(cause)))
                .ifPresent(cause -> causes.put(key, cause)));
        results.forEach(result -> result.effects().forEach((effect, cause) -> {
            if (!pending.containsKey(Fault.Key.of(cause))) {
                causes.put(effect, cause);
            }
        }));
        open.replaceAll((key, finding) -> finding.causedBy(root(key, causes)));
    }

    /** Findings that explain each other in a circle have none, or all of them would be folded away. */
    private Optional<Finding.Id> root(Fault.Key effect, Map<Fault.Key, Finding.Id> causes) {
        Set<Fault.Key> passed = new HashSet<>(Set.of(effect));
        Finding.Id root = null;
        for (Finding.Id cause = causes.get(effect); cause != null; cause = causes.get(Fault.Key.of(cause))) {
            if (!passed.add(Fault.Key.of(cause))) {
                return Optional.empty();
            }
            root = cause;
        }
        return Optional.ofNullable(root);
    }
}
