package org.madrigal.monitor.internal.findings;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/** The open findings, and the history of their raising and clearing. Other threads may call only {@link #events}. */
public final class FindingLog {
    public static final int VERSION = 3;

    /** Over all events. Past it the oldest lose their {@link Finding#affected}, and keep the rest. */
    static final int MOST_AFFECTED = 200_000;

    private final OpenFindings open;
    private volatile List<FindingEvent> events;

    public FindingLog() {
        this(List.of(), List.of());
    }

    private FindingLog(List<Fault> standing, List<FindingEvent> events) {
        open = new OpenFindings(standing);
        this.events = events;
    }

    /** Replaces the findings, and returns the changes. */
    public List<FindingEvent> update(
            List<CheckResult> results, Predicate<Guid> inAnotherSubnet, Instant now, int limit) {
        List<FindingEvent> changes = open.update(results, inAnotherSubnet, now);
        List<FindingEvent> kept = Stream.concat(events.stream(), changes.stream())
                .skip(Math.max(0, events.size() + changes.size() - limit))
                .collect(Collectors.toCollection(ArrayList::new));
        long affected = 0;
        for (int at = kept.size() - 1; at >= 0; at--) {
            FindingEvent event = kept.get(at);
            affected += event.finding().affected().size();
            if (affected > MOST_AFFECTED
                    && event.finding() instanceof Fault fault
                    && !fault.affected().isEmpty()) {
                kept.set(at, new FindingEvent(event.time(), event.change(), fault.affecting(List.of())));
            }
        }
        events = Collections.unmodifiableList(kept);
        return changes;
    }

    public boolean isOpen(Finding.Kind kind, Port near) {
        return open.isOpen(kind, near);
    }

    /** The open findings by their kind. */
    public Map<String, List<Fault>> standing() {
        return open.all().stream()
                .collect(Collectors.groupingBy(finding -> finding.rule().kind()));
    }

    /** The open findings that are not seen. */
    public Set<Fault.Key> unseen() {
        return open.all().stream()
                .filter(finding -> finding.unseenSince().isPresent())
                .map(Fault::key)
                .collect(Collectors.toSet());
    }

    /** As a snapshot has them. */
    public List<Finding> findings() {
        return open.shown();
    }

    public List<FindingEvent> events() {
        return events;
    }

    public void writeTo(DataOutput out) throws IOException {
        Values.writeList(out, open.all(), FindingCodec::write);
        Values.writeList(out, events, (to, event) -> {
            Values.writeTime(to, event.time());
            to.writeUTF(event.change().name());
            FindingCodec.write(to, event.finding());
        });
    }

    public static FindingLog readFrom(DataInput in, int version) throws IOException {
        var codec = new FindingCodec(version);
        return new FindingLog(
                Values.readList(in, codec::read),
                Values.readList(
                        in,
                        from -> new FindingEvent(
                                Values.readTime(from), FindingEvent.Change.valueOf(from.readUTF()), codec.read(from))));
    }
}
