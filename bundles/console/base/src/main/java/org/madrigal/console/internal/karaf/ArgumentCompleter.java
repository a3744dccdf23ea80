package org.madrigal.console.internal.karaf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.karaf.shell.api.console.Candidate;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.madrigal.console.CommandRunner;
import org.madrigal.console.Invocation;
import org.madrigal.wire.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completes a command's name, its options and their values. */
final class ArgumentCompleter implements Completer {
    private static final Logger LOG = LoggerFactory.getLogger(ArgumentCompleter.class);

    private final Supplier<PublishedCommand> current;
    private final boolean scoped;

    ArgumentCompleter(Supplier<PublishedCommand> current, boolean scoped) {
        this.current = current;
        this.scoped = scoped;
    }

    @Override
    public int complete(Session session, CommandLine line, List<String> values) {
        List<Candidate> candidates = new ArrayList<>();
        completeCandidates(session, line, candidates);
        candidates.forEach(candidate -> values.add(candidate.value()));
        return line.getBufferPosition() - line.getArgumentPosition();
    }

    @Override
    public void completeCandidates(Session session, CommandLine line, List<Candidate> candidates) {
        PublishedCommand command = current.get();
        if (line.getCursorArgumentIndex() <= 0) {
            for (String name : scoped ? List.of(command.name()) : List.of(command.name(), command.fullName())) {
                candidates.add(new Candidate(name, name, null, command.summary(), null, command.fullName(), true));
            }
        } else if (session.resolveCommand(line.getArguments()[0]).equals(command.fullName())) {
            try {
                candidates.addAll(
                        command.use(session, (runner, invocation) -> ofArgument(runner, invocation, session, line)));
            } catch (Throwable e) {
                // Karaf ends the session if a completer throws.
                LOG.warn("Cannot complete the arguments of {}", command.fullName(), e);
            }
        }
    }

    private static List<Candidate> ofArgument(
            CommandRunner runner, Invocation invocation, Session session, CommandLine line) {
        List<Candidate> candidates = new ArrayList<>();
        CommandSpec spec = runner.spec();
        if (Objects.toString(line.getCursorArgument(), "").startsWith("-")) {
            spec.options().stream().filter(option -> !option.hidden()).forEach(option -> offer(option, candidates));
            return candidates;
        }
        argumentAfter(spec, List.of(line.getArguments()).subList(1, line.getCursorArgumentIndex()))
                .ifPresent(argument -> {
                    if (argument.auxiliaryTypes()[0] == Path.class && invocation.isAdmin()) {
                        filesIn(session.currentDir()).completeCandidates(session, line, candidates);
                    } else {
                        runner.candidates(argument)
                                .forEach(value -> candidates.add(new Candidate(Printable.of(value))));
                    }
                });
        return candidates;
    }

    private static void offer(OptionSpec option, List<Candidate> candidates) {
        for (String name : option.names()) {
            candidates.add(new Candidate(
                    name, name, null, String.join(" ", option.description()), null, option.longestName(), true));
        }
    }

    /** The option or parameter that the word after these belongs to. */
    private static Optional<? extends ArgSpec> argumentAfter(CommandSpec spec, List<String> words) {
        OptionSpec wantsValue = null;
        int parameters = 0;
        for (String word : words) {
            if (wantsValue == null && !word.startsWith("-")) {
                parameters++;
            }
            OptionSpec option = spec.optionsMap().get(word);
            wantsValue = option != null && option.arity().min() > 0 ? option : null;
        }
        int index = parameters;
        return wantsValue != null
                ? Optional.of(wantsValue)
                : spec.positionalParameters().stream()
                        .filter(parameter -> parameter.index().contains(index))
                        .findFirst();
    }

    private static Completer filesIn(Path folder) {
        return new FileCompleter() {
            @Override
            protected Path getUserDir() {
                return folder;
            }
        };
    }
}
