package org.madrigal.launcher.internal.posix;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;
import org.madrigal.launcher.internal.control.Failure;

/** One of Gogo's commands, which gets only arguments that it can handle. */
record CheckedCommand(Command original, PosixSyntax syntax) implements Command {
    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) throws Exception {
        try {
            List<String> words = arguments.stream().map(String::valueOf).toList();
            boolean terminal = session.getTerminal() != null;
            return original.execute(session, new ArrayList<>(syntax.check(words, session.currentDir(), terminal)));
        } catch (Failure e) {
            String message = Failure.printable(getName() + ": " + e.getMessage());
            throw new CommandException(message, message);
        }
    }

    @Override
    public String getScope() {
        return original.getScope();
    }

    @Override
    public String getName() {
        return original.getName();
    }

    @Override
    public @Nullable String getDescription() {
        return original.getDescription();
    }

    @Override
    public @Nullable Completer getCompleter(boolean scoped) {
        return original.getCompleter(scoped);
    }

    @Override
    public @Nullable Parser getParser() {
        return original.getParser();
    }
}
