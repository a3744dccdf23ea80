package org.madrigal.shell.internal.mad;

import java.util.List;
import org.madrigal.api.internal.upgrade.Deployments;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.ReportCommand;
import org.madrigal.wire.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Parameters;

@Command(name = "rollback", description = "Put the previous version of a jar in deploy/ back, with a hand-over.")
final class RollbackCommand extends ReportCommand {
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
