package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.FindingEvent.Change;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.topology.Port;

/** The open findings, and the history of their raising and clearing. Other threads may call only {@link #events}. */
final class FindingLog {
    /** How long the findings of a check that has gone wait for it, so that an update or a restart raises nothing anew. */
    static final Duration GRACE = Duration.ofMinutes(1);

    private static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::since)
            .reversed()
            .thenComparing(Finding::kind)
            .thenComparing(finding -> finding.rule().kind())
            .thenComparing(finding -> finding.near().name())
            .thenComparing(finding -> finding.near().node())
            .thenComparingInt(finding -> finding.near().port());

    private Map<Fault.Key, Fault> open = new LinkedHashMap<>();

    /** The kinds that have open findings and no check, and since when. */
    private Map<String, Instant> unchecked = Map.of();

    private volatile List<FindingEvent> events = List.of();

    /** Replaces the findings, and returns the changes. A finding that was already open keeps its time. */
    List<FindingEvent> update(List<CheckResult> results, Instant now, int limit) {
        Map<String, CheckResult> byKind = new HashMap<>();
        Map<Fault.Key, Fault> next = new LinkedHashMap<>();
        List<FindingEvent> raised = new ArrayList<>();
        for (CheckResult result : results) {
            byKind.put(result.rule().kind(), result);
            for (Fault found : result.found()) {
                Fault before = open.get(found.key());
                if (before == null) {
                    raised.add(new FindingEvent(now, Change.RAISED, found));
                }
                next.put(
                        found.key(),
                        before == null
                                ? found
                                : new Fault(found.rule(), found.near(), found.far(), found.detail(), before.since()));
            }
        }
        List<FindingEvent> changes = new ArrayList<>();
        Map<String, Instant> stillUnchecked = new HashMap<>();
        open.forEach((key, before) -> {
            CheckResult result = byKind.get(key.kind());
            boolean stands = result != null
                    ? result.couldNotSee().test(key.near().node())
                    : stillUnchecked
                            .computeIfAbsent(key.kind(), kind -> unchecked.getOrDefault(kind, now))
                            .plus(GRACE)
                            .isAfter(now);
            if (stands) {
                next.putIfAbsent(key, before);
            } else if (!next.containsKey(key)) {
                changes.add(new FindingEvent(now, Change.CLEARED, before));
            }
        });
        changes.addAll(raised);
        open = next;
        unchecked = stillUnchecked;
        events = Stream.concat(events.stream(), changes.stream())
                .skip(Math.max(0, events.size() + changes.size() - limit))
                .toList();
        return changes;
    }

    boolean isOpen(Finding.Kind kind, Port near) {
        return open.containsKey(new Fault.Key(kind.toString(), PortId.of(near)));
    }

    /** Without those whose check has gone. */
    List<Finding> findings() {
        return open.values().stream()
                .filter(finding -> !unchecked.containsKey(finding.rule().kind()))
                .map(Finding.class::cast)
                .sorted(WORST_FIRST)
                .toList();
    }

    List<FindingEvent> events() {
        return events;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(open.size());
        for (Finding finding : open.values()) {
            FindingCodec.write(out, finding);
        }
        out.writeInt(events.size());
        for (FindingEvent event : events) {
            out.writeLong(event.time().toEpochMilli());
            out.writeUTF(event.change().name());
            FindingCodec.write(out, event.finding());
        }
    }

    static FindingLog readFrom(DataInput in, int version) throws IOException {
        var findingLog = new FindingLog();
        Map<Rule, Rule> rules = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            Fault finding = FindingCodec.read(in, version, rules);
            findingLog.open.put(finding.key(), finding);
        }
        List<FindingEvent> events = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            events.add(new FindingEvent(
                    StateFile.readTime(in), Change.valueOf(in.readUTF()), FindingCodec.read(in, version, rules)));
        }
        findingLog.events = List.copyOf(events);
        return findingLog;
    }
}
