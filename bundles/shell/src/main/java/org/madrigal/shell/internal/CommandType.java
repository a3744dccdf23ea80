package org.madrigal.shell.internal;

import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** A command's class, and how one run of it goes. */
record CommandType(Class<? extends ConsoleCommand> type) {
    String scope() {
        String path = type.getPackageName();
        return path.substring(path.lastIndexOf('.') + 1);
    }

    String name() {
        return type.getAnnotation(Command.class).name();
    }

    /** Its scope and name. */
    String fullName() {
        return scope() + ":" + name();
    }

    /** The first line of its description. */
    String summary() {
        return Arrays.stream(type.getAnnotation(Command.class).description())
                .findFirst()
                .orElse("");
    }

    ConsoleCommand create(Invocation invocation) throws Exception {
        ConsoleCommand command = CommandLine.defaultFactory().create(type);
        command.bind(invocation);
        return command;
    }

    /**
     * Returns the exit status.
     *
     * @throws CommandFailure with the whole line to show
     */
    int run(Invocation invocation, List<String> arguments) throws InterruptedException {
        var warnings = new SettingWarnings(invocation.services());
        String failure = "";
        try {
            return parseAndRun(invocation.with(warnings), arguments);
        } catch (CommandFailure e) {
            failure = String.valueOf(e.getMessage());
            throw e;
        } finally {
            warnings.print(invocation.err(), failure);
        }
    }

    private int parseAndRun(Invocation invocation, List<String> arguments) throws InterruptedException {
        try {
            ConsoleCommand command = create(invocation);
            CommandLine syntax = Syntax.of(command, invocation.folder()).setCommandName(fullName());
            ParseResult given = syntax.parseArgs(arguments.toArray(String[]::new));
            if (given.isUsageHelpRequested()) {
                syntax.usage(invocation.out(), CommandLine.Help.Ansi.OFF);
            } else {
                requireRole(command, given);
                command.run();
            }
            return command.status();
        } catch (InterruptedException e) {
            throw e;
        } catch (ParameterException e) {
            throw new CommandFailure(fullName() + ": " + Failures.describe(e) + "; see --help", e);
        } catch (Exception | LinkageError e) {
            throw new CommandFailure(fullName() + ": " + Failures.describe(e), e);
        } finally {
            invocation.out().flush();
        }
    }

    /** A file is opened with the instance's rights, and messages quote its lines. */
    private static void requireRole(ConsoleCommand command, ParseResult given) {
        if (given.matchedArgs().stream().anyMatch(Syntax::isFile)) {
            command.requireAdmin("naming a file");
        }
        if (given.hasMatchedOption("--show_keys")) {
            command.requireAdmin("showing keys");
        }
    }
}
