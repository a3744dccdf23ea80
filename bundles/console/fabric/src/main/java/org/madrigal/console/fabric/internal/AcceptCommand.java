package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "fabric:accept",
        description =
                "Take a slow or narrow link, or a counter at its maximum, as meant to be. The finding returns if that changes.")
public final class AcceptCommand extends MonitorCommand {
    /** Their details stay the same for as long as the state does. */
    private static final List<String> STEADY = List.of("low-width", "low-speed", "slow-link", "saturated-counter");

    @Parameters(index = "0", paramLabel = NODE, description = "A node at either end of the link.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "<port>", description = "Its port.")
    private int number;

    @Option(
            names = "--kind",
            paramLabel = KIND,
            description =
                    "Only this kind, which may be any. By default low-width, low-speed, slow-link and saturated-counter.")
    private @Nullable String kind;

    @Option(
            names = "--reason",
            paramLabel = "<text>",
            required = true,
            description = "Why, for the next person who looks.")
    private String reason = "";

    @Override
    void execute() throws Exception {
        requireAdmin("accepting a finding");
        Subnet subnet = subnet();
        End end = End.of(port(subnet, node, number));
        List<String> kinds = kind == null ? STEADY : List.of(knownKind(subnet, kind));
        List<Finding> findings = latest(subnet).findings().stream()
                .filter(finding -> kinds.contains(finding.rule().kind()))
                .filter(finding -> finding.ends().anyMatch(at -> at.node().equals(end.node()) && at.port() == number))
                .filter(finding ->
                        subnet.muteOf(finding).flatMap(Mute::accepted).isEmpty())
                .toList();
        if (findings.isEmpty()) {
            throw new CommandFailure(
                    end + " has no " + String.join(" or ", kinds) + " left to accept; fabric:mute takes any kind");
        }
        List<Mute> made = new ArrayList<>();
        for (Finding finding : findings) {
            made.add(subnet.accept(finding, reason));
        }
        printMutes(made);
    }
}
