package org.madrigal.shell.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.karaf.shell.api.console.Candidate;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.madrigal.wire.Printable;
import org.osgi.framework.BundleContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completes a command's name, its options and their values. */
final class ArgumentCompleter implements Completer {
    private static final Logger LOG = LoggerFactory.getLogger(ArgumentCompleter.class);

    private final CommandType type;
    private final boolean scoped;
    private final BundleContext context;

    ArgumentCompleter(CommandType type, boolean scoped, BundleContext context) {
        this.type = type;
        this.scoped = scoped;
        this.context = context;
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
        if (line.getCursorArgumentIndex() <= 0) {
            for (String name : scoped ? List.of(type.name()) : List.of(type.name(), type.fullName())) {
                candidates.add(new Candidate(name, name, null, type.summary(), null, type.fullName(), true));
            }
        } else if (session.resolveCommand(line.getArguments()[0]).equals(type.fullName())) {
            try (var services = new TrackedServices(context)) {
                completeArgument(type.create(KarafCommand.invocation(session, services)), session, line, candidates);
            } catch (Exception | LinkageError e) {
                // Karaf ends the session if a completer throws.
                LOG.warn("Cannot complete the arguments of {}", type.fullName(), e);
            }
        }
    }

    private static void completeArgument(
            ConsoleCommand command, Session session, CommandLine line, List<Candidate> candidates) {
        CommandSpec spec = Syntax.of(command, session.currentDir()).getCommandSpec();
        if (Objects.toString(line.getCursorArgument(), "").startsWith("-")) {
            spec.options().stream().filter(option -> !option.hidden()).forEach(option -> offer(option, candidates));
            return;
        }
        argumentAfter(spec, List.of(line.getArguments()).subList(1, line.getCursorArgumentIndex()))
                .ifPresent(argument -> {
                    if (Syntax.isFile(argument) && command.isAdmin()) {
                        filesIn(session.currentDir()).completeCandidates(session, line, candidates);
                    } else {
                        command.candidates(argument)
                                .forEach(value -> candidates.add(new Candidate(Printable.of(value))));
                    }
                });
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
