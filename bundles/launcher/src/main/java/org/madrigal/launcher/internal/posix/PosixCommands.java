package org.madrigal.launcher.internal.posix;

import java.util.List;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Puts a {@link CheckedCommand} in the place of each of Gogo's commands, under the same name and so the same ACL. */
@Component(
        immediate = true,
        service = {})
public final class PosixCommands {
    private final Registry registry;
    private final List<CheckedCommand> commands;

    @Activate
    public PosixCommands(@Reference SessionFactory sessions) {
        registry = sessions.getRegistry();
        commands = Stream.of(PosixSyntax.values())
                .map(syntax -> new CheckedCommand(registry.getCommand("shell", syntax.command()), syntax))
                .toList();
        for (CheckedCommand command : commands) {
            registry.unregister(command.original());
            registry.register(command);
        }
    }

    @Deactivate
    void close() {
        for (CheckedCommand command : commands) {
            registry.unregister(command);
            registry.register(command.original());
        }
    }
}
