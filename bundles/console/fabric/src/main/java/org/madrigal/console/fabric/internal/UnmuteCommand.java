package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.List;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Subnet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:unmute", description = "End mutes and acceptances, and list those that are left.")
public final class UnmuteCommand extends MonitorCommand {
    @Parameters(arity = "1..*", paramLabel = "<id>", description = "As fabric:mute lists them.")
    private List<Integer> ids = new ArrayList<>();

    @Override
    void execute() throws Exception {
        requireAdmin("ending a mute");
        Subnet subnet = subnet();
        List<Integer> known = subnet.mutes().stream().map(Mute::id).toList();
        for (int id : ids) {
            if (!known.contains(id)) {
                throw new CommandFailure("no mute has the id " + id + "; fabric:mute lists them");
            }
        }
        for (int id : ids) {
            subnet.unmute(id);
        }
        printMutes(subnet.mutes());
    }
}
