package org.madrigal.console;

import java.nio.file.Path;
import java.util.List;
import org.madrigal.console.internal.text.Failures;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Takes a new instance of a command through one run, or one completion. Commands themselves have no need of it. */
public final class CommandRunner {
    private final ConsoleCommand command;
    private final Invocation invocation;
    private final SettingWarnings warnings = new SettingWarnings();
    private final CommandLine syntax;

    public CommandRunner(ConsoleCommand command, Invocation invocation) {
        this.command = command;
        this.invocation = invocation;
        command.bind(invocation, warnings::note);
        syntax = Syntax.of(command, invocation.folder());
    }

    /** The command's options and parameters, with those that it inherits. */
    public CommandSpec spec() {
        return syntax.getCommandSpec();
    }

    /** What Tab offers for an option's value or a parameter. */
    public List<String> candidates(ArgSpec argument) {
        return command.candidates(argument);
    }

    /**
     * Returns the exit status.
     *
     * @throws CommandFailure with the whole line to show
     */
    public int run(List<String> arguments) throws InterruptedException {
        String failure = "";
        try {
            return parseAndRun(arguments);
        } catch (CommandFailure e) {
            failure = String.valueOf(e.getMessage());
            throw e;
        } finally {
            warnings.print(invocation, failure);
        }
    }

    private int parseAndRun(List<String> arguments) throws InterruptedException {
        try {
            ParseResult given = syntax.parseArgs(arguments.toArray(String[]::new));
            if (given.isUsageHelpRequested()) {
                syntax.usage(invocation.out(), CommandLine.Help.Ansi.OFF);
            } else {
                requireRole(given);
                command.run();
            }
            return command.status();
        } catch (InterruptedException e) {
            throw e;
        } catch (ParameterException e) {
            throw new CommandFailure(spec().name() + ": " + Failures.describe(e) + "; see --help", e);
        } catch (Throwable e) {
            throw new CommandFailure(spec().name() + ": " + Failures.describe(e), e);
        } finally {
            invocation.out().flush();
        }
    }

    /** A file is opened with the instance's rights, and messages quote its lines. */
    private void requireRole(ParseResult given) {
        if (given.matchedArgs().stream().anyMatch(argument -> argument.auxiliaryTypes()[0] == Path.class)) {
            command.requireAdmin("naming a file");
        }
        if (given.hasMatchedOption("--show_keys")) {
            command.requireAdmin("showing keys");
        }
    }
}
