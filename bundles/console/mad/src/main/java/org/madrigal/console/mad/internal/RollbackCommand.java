package org.madrigal.console.mad.internal;

import java.util.List;
import org.madrigal.api.internal.upgrade.Deployments;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "mad:rollback", description = "Put the previous version of a jar in deploy/ back, with a hand-over.")
public final class RollbackCommand extends ConsoleCommand {
    @Parameters(paramLabel = "NAME", description = "The jar's file name, its symbolic name, or one of its agents.")
    private String name = "";

    @Override
    protected void run() throws Exception {
        requireAdmin("a rollback");
        try {
            Deployments.Rollback done = service(Deployments.class).rollBack(name);
            report(
                    done,
                    () -> out().println(Printable.of(
                            "Rolled " + done.jar() + " back from " + done.from() + " to " + done.to())));
            done.lostState().forEach(line -> warn("warning: state was lost: " + line));
        } catch (UpgradeRefusedException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return services(Deployments.class).stream()
                .flatMap(deployments -> deployments.jars().stream())
                .toList();
    }
}
