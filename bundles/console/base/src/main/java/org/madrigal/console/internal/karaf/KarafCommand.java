package org.madrigal.console.internal.karaf;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;

/** The commands of one name, as Karaf sees them. The best-ranked one runs. Karaf's own parser has no clustered flags, and no options after arguments. */
final class KarafCommand implements Command {
    private volatile List<PublishedCommand> versions;

    KarafCommand(PublishedCommand first) {
        versions = List.of(first);
    }

    void add(PublishedCommand version) {
        versions = Stream.concat(versions.stream(), Stream.of(version))
                .sorted(Comparator.comparing(
                        command -> command.instances().getServiceReference(), Comparator.reverseOrder()))
                .toList();
    }

    /** Returns false for the last version, with which the command itself goes. */
    boolean removeUnlessLast(PublishedCommand version) {
        List<PublishedCommand> others =
                versions.stream().filter(other -> !other.equals(version)).toList();
        if (!others.isEmpty()) {
            versions = others;
        }
        return !others.isEmpty();
    }

    @Override
    public String getScope() {
        return best().scope();
    }

    @Override
    public String getName() {
        return best().name();
    }

    @Override
    public String getDescription() {
        return best().summary();
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return new ArgumentCompleter(this::best, scoped);
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    /** Gives the exit status as an Integer unless it is 0, as Karaf's SSH server expects. */
    @Override
    public @Nullable Object execute(Session session, List<Object> arguments)
            throws CommandException, InterruptedException {
        List<String> words = arguments.stream().map(String::valueOf).toList();
        try {
            int status = best().use(session, (runner, invocation) -> runner.run(words));
            return status == 0 ? null : status;
        } catch (CommandFailure e) {
            throw new CommandException(e.getMessage(), e.getMessage(), e.getCause());
        }
    }

    private PublishedCommand best() {
        return versions.get(0);
    }
}
