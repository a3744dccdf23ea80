package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.FindingEvent.Change;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** The open findings, and the history of their raising and clearing. Other threads may call only {@link #events}. */
final class FindingLog {
    private static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::since)
            .reversed()
            .thenComparing(Finding::kind)
            .thenComparing(finding -> finding.near().name())
            .thenComparing(finding -> finding.near().node())
            .thenComparingInt(finding -> finding.near().port());

    private Map<Findings.Key, Finding> open = new LinkedHashMap<>();
    private volatile List<FindingEvent> events = List.of();

    /** Replaces the findings, and returns the changes. A finding that was already open keeps its time. */
    List<FindingEvent> update(Findings found, int limit) {
        List<FindingEvent> changes = new ArrayList<>();
        open.forEach((key, finding) -> {
            if (!found.all().containsKey(key)) {
                changes.add(new FindingEvent(found.now(), Change.CLEARED, finding));
            }
        });
        Map<Findings.Key, Finding> next = new LinkedHashMap<>();
        found.all().forEach((key, now) -> {
            Finding before = open.get(key);
            if (before == null) {
                changes.add(new FindingEvent(found.now(), Change.RAISED, now));
            }
            Instant since = before == null ? now.since() : before.since();
            next.put(key, new Fault(now.kind(), now.near(), now.far(), now.detail(), since));
        });
        open = next;
        events = Stream.concat(events.stream(), changes.stream())
                .skip(Math.max(0, events.size() + changes.size() - limit))
                .toList();
        return changes;
    }

    boolean isOpen(Finding.Kind kind, Port near) {
        return open.containsKey(new Findings.Key(kind, PortId.of(near)));
    }

    List<Finding> findings() {
        return open.values().stream().sorted(WORST_FIRST).toList();
    }

    List<FindingEvent> events() {
        return events;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(open.size());
        for (Finding finding : open.values()) {
            write(out, finding);
        }
        out.writeInt(events.size());
        for (FindingEvent event : events) {
            out.writeLong(event.time().toEpochMilli());
            out.writeUTF(event.change().name());
            write(out, event.finding());
        }
    }

    static FindingLog readFrom(DataInput in) throws IOException {
        var findingLog = new FindingLog();
        for (int left = in.readInt(); left > 0; left--) {
            Finding finding = readFinding(in);
            findingLog.open.put(Findings.Key.of(finding), finding);
        }
        List<FindingEvent> events = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            events.add(new FindingEvent(StateFile.readTime(in), Change.valueOf(in.readUTF()), readFinding(in)));
        }
        findingLog.events = List.copyOf(events);
        return findingLog;
    }

    private static void write(DataOutput out, Finding finding) throws IOException {
        out.writeUTF(finding.kind().name());
        write(out, finding.near());
        out.writeBoolean(finding.far().isPresent());
        if (finding.far().isPresent()) {
            write(out, finding.far().get());
        }
        out.writeUTF(finding.detail());
        out.writeLong(finding.since().toEpochMilli());
    }

    private static Finding readFinding(DataInput in) throws IOException {
        return new Fault(
                Finding.Kind.valueOf(in.readUTF()),
                readEnd(in),
                in.readBoolean() ? Optional.of(readEnd(in)) : Optional.empty(),
                in.readUTF(),
                StateFile.readTime(in));
    }

    private static void write(DataOutput out, End end) throws IOException {
        out.writeLong(end.node().value());
        out.writeByte(end.port());
        out.writeUTF(end.name());
    }

    private static End readEnd(DataInput in) throws IOException {
        return new End(Guid.of(in.readLong()), in.readUnsignedByte(), in.readUTF());
    }
}
