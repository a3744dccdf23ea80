package org.madrigal.monitor;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.madrigal.wire.Guid;

/** Chooses among {@link Subnet#events}. Immutable: start from {@link #ALL}, and each method gives a narrower copy. */
public final class EventFilter {
    public static final EventFilter ALL = new EventFilter(event -> true, 0);

    private final Predicate<FindingEvent> test;
    private final int count;

    private EventFilter(Predicate<FindingEvent> test, int count) {
        this.test = test;
        this.count = count;
    }

    /** Those whose finding {@linkplain Finding#concerns concerns} one of these nodes. */
    public EventFilter about(Set<Guid> nodes) {
        Set<Guid> chosen = Set.copyOf(nodes);
        return and(event -> chosen.stream().anyMatch(event.finding()::concerns));
    }

    public EventFilter ofKind(String kind) {
        return and(event -> event.finding().rule().kind().equals(kind));
    }

    /** Those at this time or later. */
    public EventFilter since(Instant time) {
        return and(event -> !event.time().isBefore(time));
    }

    /** Those at this time or earlier. */
    public EventFilter until(Instant time) {
        return and(event -> !event.time().isAfter(time));
    }

    /** The newest so many of those that are left, or with 0 all. */
    public EventFilter last(int limit) {
        return new EventFilter(test, limit);
    }

    public List<FindingEvent> apply(List<FindingEvent> events) {
        List<FindingEvent> all = events.stream().filter(test).toList();
        return count <= 0 ? all : all.subList(Math.max(0, all.size() - count), all.size());
    }

    private EventFilter and(Predicate<FindingEvent> further) {
        return new EventFilter(test.and(further), count);
    }
}
