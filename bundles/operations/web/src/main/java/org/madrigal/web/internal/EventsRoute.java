package org.madrigal.web.internal;

import static java.util.stream.Collectors.toCollection;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.monitor.End;
import org.madrigal.monitor.EventFilter;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.runtime.internal.time.Times;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Guid;

/** The route {@code events}. Events are stored, so it needs no sweep. */
record EventsRoute(Subnet subnet, @Nullable NodeFinder finder) {
    private static final int DEFAULT_LIMIT = 1000;

    List<EventJson> get(Query query, Instant now) throws Refusal {
        Optional<Instant> since = query.parse("since", text -> Times.past(text, now));
        Optional<Instant> until = query.parse("until", text -> Times.past(text, now));
        if (since.isPresent() && until.isPresent() && since.get().isAfter(until.get())) {
            throw Refusal.badRequest("since: " + since.get() + " is after until, " + until.get());
        }
        EventFilter filter =
                EventFilter.ALL.last(query.parse("limit", EventsRoute::limit).orElse(DEFAULT_LIMIT));
        filter = since.map(filter::since).orElse(filter);
        filter = until.map(filter::until).orElse(filter);
        filter = query.parse("kind", this::kind).map(filter::ofKind).orElse(filter);
        filter = query.parse("node", this::nodes).map(filter::about).orElse(filter);
        return filter.apply(subnet.events()).stream().map(EventJson::of).toList();
    }

    private static int limit(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not a count, such as 100, or 0 for all");
        }
        return Integer.parseInt(text);
    }

    /** A misspelt kind would look like a clean history. Before the first sweep, the checks are not known. */
    private String kind(String text) {
        boolean known = subnet.snapshot()
                .map(sweep -> Stream.concat(
                                sweep.rules().stream(),
                                subnet.events().stream()
                                        .map(event -> event.finding().rule()))
                        .anyMatch(rule -> rule.kind().equals(text)))
                .orElseGet(() -> text.matches("[a-z][a-z0-9-]*"));
        if (!known) {
            throw new IllegalArgumentException("'" + text + "' is not a kind of finding, such as link-down");
        }
        return text;
    }

    /** A node that has left the fabric is still known by its GUID, and by its name in the events. */
    private Set<Guid> nodes(String text) {
        if (Values.isGuid(text)) {
            return Set.of(Guid.parse(text));
        }
        Set<Guid> guids = subnet.events().stream()
                .flatMap(event -> event.finding().ends())
                .distinct()
                .filter(end -> NodeNames.isCalled(end.name(), text))
                .map(End::node)
                .collect(toCollection(HashSet::new));
        try {
            inTheFabric(text).forEach(node -> guids.add(node.guid()));
        } catch (IllegalArgumentException notInTheFabric) {
            if (guids.isEmpty()) {
                throw notInTheFabric;
            }
        }
        return guids;
    }

    private List<Node> inTheFabric(String text) {
        Optional<Snapshot> sweep = subnet.snapshot();
        if (finder == null || sweep.isEmpty()) {
            throw new IllegalArgumentException("no event names a node '" + text + "'");
        }
        return finder.find(sweep.get().topology(), text);
    }
}
