package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.EventFilter;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Subnet;
import org.madrigal.runtime.internal.time.Times;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Guid;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:events", description = "List the findings that were raised and cleared, oldest first.")
public final class EventsCommand extends MonitorCommand {
    @Option(
            names = {"-n", "--limit"},
            paramLabel = "<count>",
            description = "Show only the last so many; 0 for all. Default: 50.")
    private int limit = 50;

    @Option(
            names = "--node",
            paramLabel = NODE,
            description = "Only those that concern this node, even if it has left the fabric.")
    private @Nullable String node;

    @Option(names = "--kind", paramLabel = KIND, description = "Only those of this kind, such as link-down.")
    private @Nullable String kind;

    @Option(
            names = "--since",
            paramLabel = "<time>",
            description = "Only those since so long ago, such as 2h, or since a time such as 2026-03-01T08:00Z.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "<time>", description = "Only those up to then.")
    private @Nullable String until;

    record Event(String time, String change, FindingJson finding) {}

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        List<FindingEvent> shown = filter(subnet).apply(subnet.events());
        report(
                shown.stream()
                        .map(it -> new Event(
                                it.time().toString(),
                                it.change().toString(),
                                FindingJson.of(it.finding(), Optional.empty())))
                        .toList(),
                () -> table(
                        List.of("Time", "Change", "Finding", "Port", "Other end", "Detail", "Note"),
                        shown,
                        event -> List.of(
                                time(event.time()),
                                event.change(),
                                event.finding().rule().kind(),
                                FindingRows.place(event.finding().near()),
                                event.finding().far().map(End::toString).orElse(""),
                                event.finding().detail(),
                                FindingRows.note(event.finding(), Optional.empty()))));
    }

    private EventFilter filter(Subnet subnet) throws InterruptedException {
        Instant now = Instant.now();
        Instant first = since == null ? Instant.MIN : Times.past(since, now);
        Instant last = until == null ? Instant.MAX : Times.past(until, now);
        if (first.isAfter(last)) {
            throw new CommandFailure("--since " + time(first) + " is after --until " + time(last));
        }
        EventFilter filter = EventFilter.ALL.last(limit).since(first).until(last);
        filter = kind == null ? filter : filter.ofKind(knownKind(subnet, kind));
        return node == null ? filter : filter.about(guids(subnet, node));
    }

    /** A node that has left is known by the events alone. */
    private Set<Guid> guids(Subnet subnet, String text) throws InterruptedException {
        Set<Guid> guids = subnet.events().stream()
                .flatMap(event -> event.finding().ends())
                .distinct()
                .filter(end -> NodeNames.isCalled(end.name(), text)
                        || end.node().toString().equalsIgnoreCase(text))
                .map(End::node)
                .collect(Collectors.toCollection(HashSet::new));
        try {
            nodes(subnet, text).forEach(found -> guids.add(found.guid()));
        } catch (IllegalArgumentException notInTheFabric) {
            if (guids.isEmpty()) {
                throw notInTheFabric;
            }
        }
        return guids;
    }
}
