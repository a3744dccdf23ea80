package org.madrigal.console.fabric.internal;

import java.util.List;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.FindingEvent;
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

    record Event(String time, String change, FindingJson finding) {}

    @Override
    void execute() throws Exception {
        List<FindingEvent> all = subnet().events();
        List<FindingEvent> shown = limit <= 0 ? all : all.subList(Math.max(0, all.size() - limit), all.size());
        report(
                shown.stream()
                        .map(it ->
                                new Event(it.time().toString(), it.change().toString(), FindingJson.of(it.finding())))
                        .toList(),
                () -> table(
                        List.of("Time", "Change", "Finding", "Port", "Other end", "Detail"),
                        shown,
                        event -> List.of(
                                time(event.time()),
                                event.change(),
                                event.finding().rule().kind(),
                                event.finding().near(),
                                event.finding().far().map(End::toString).orElse(""),
                                event.finding().detail())));
    }
}
