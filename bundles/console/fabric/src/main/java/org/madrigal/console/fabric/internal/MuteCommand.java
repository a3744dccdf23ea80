package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Subnet;
import org.madrigal.runtime.internal.time.Times;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "fabric:mute",
        description = "Silence the findings of a node, a link or a kind for a time. With no argument, list the mutes.")
public final class MuteCommand extends MonitorCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = NODE,
            description = "A node with all its links, or all adapters of a host.")
    private @Nullable String node;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "<port>",
            description = "Only the link at this port, at both its ends.")
    private @Nullable Integer number;

    @Option(names = "--kind", paramLabel = KIND, description = "Only findings of this kind, such as link-down.")
    private @Nullable String kind;

    @Option(
            names = {"--for", "--until"},
            paramLabel = "<time>",
            description = "How long, such as 2h or 7d, or until when, such as 2026-03-01T08:00Z.")
    private @Nullable String until;

    @Option(names = "--reason", paramLabel = "<text>", description = "Why, for the next person who looks.")
    private @Nullable String reason;

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        if (node == null && kind == null && until == null && reason == null) {
            printMutes(subnet.mutes());
            return;
        }
        requireAdmin("muting");
        if (until == null || reason == null) {
            throw new CommandFailure("a mute needs an end and a reason, as in --for 2h --reason 'cable on order'");
        }
        Instant end = Times.future(until, Instant.now());
        Optional<String> chosenKind = Optional.ofNullable(kind).map(text -> knownKind(subnet, text));
        List<Mute> made = new ArrayList<>();
        for (Optional<End> place : places(subnet)) {
            made.add(subnet.mute(place, chosenKind, end, reason));
        }
        printMutes(made);
    }

    private List<Optional<End>> places(Subnet subnet) throws InterruptedException {
        if (node == null) {
            return List.of(Optional.empty());
        }
        if (number != null) {
            return List.of(Optional.of(End.of(port(subnet, node, number))));
        }
        return oneHost(subnet, node).stream()
                .map(found -> Optional.of(new End(found.guid(), 0, found.name().strip())))
                .toList();
    }
}
