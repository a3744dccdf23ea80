package org.madrigal.console;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.console.internal.text.KeyOptions;
import org.madrigal.wire.Lid;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Takes a new instance of a command through one run, or one completion. Commands themselves have no need of it. */
public final class CommandRunner {
    private final ConsoleCommand command;
    private final Invocation invocation;
    private final SettingWarnings warnings = new SettingWarnings();
    private final Map<String, Lid> namedLids = new HashMap<>();
    private final CommandLine syntax;

    public CommandRunner(ConsoleCommand command, Invocation invocation) {
        this.command = command;
        this.invocation = invocation;
        command.bind(invocation, warnings::note);
        syntax =
                Syntax.of(command, invocation.folder()).registerConverter(Lid.class, Syntax.converter(this::lidOrName));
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
            ParseResult given = parse(arguments);
            if (given.isUsageHelpRequested()) {
                syntax.usage(invocation.out(), CommandLine.Help.Ansi.OFF);
            } else {
                requireRole(given);
                resolveNames(arguments);
                command.run();
            }
            return command.status();
        } catch (InterruptedException e) {
            throw e;
        } catch (ParameterException e) {
            throw new CommandFailure(spec().name() + ": " + describe(e, arguments) + "; see --help");
        } catch (Throwable e) {
            throw new CommandFailure(spec().name() + ": " + Failures.describe(e), e);
        } finally {
            invocation.out().flush();
        }
    }

    private ParseResult parse(List<String> arguments) {
        return syntax.parseArgs(arguments.toArray(String[]::new));
    }

    /** A name in a LID's place can be looked up only once -C has been read, so it is filled in by a second parse. */
    private Lid lidOrName(String text) {
        if (!(command instanceof PortCommand) || text.matches("[-+\\d]*|0[xX]\\p{XDigit}{0,4}")) {
            return Lid.parse(text);
        }
        return namedLids.computeIfAbsent(text, name -> Lid.UNASSIGNED);
    }

    private void resolveNames(List<String> arguments) throws InterruptedException {
        if (command instanceof PortCommand onPort && !namedLids.isEmpty()) {
            for (Map.Entry<String, Lid> named : namedLids.entrySet()) {
                named.setValue(onPort.lid(named.getKey()));
            }
            parse(arguments);
        }
    }

    /** picocli quotes a bad key, and on an empty word fails with a message that quotes the whole line. */
    private static String describe(ParameterException failure, List<String> arguments) {
        if (failure.getCause() instanceof IndexOutOfBoundsException && arguments.contains("")) {
            return "argument " + (arguments.indexOf("") + 1) + " is empty";
        }
        if (failure.getArgSpec() instanceof OptionSpec option
                && KeyOptions.isKey(option)
                && failure.getValue() != null) {
            return "the key of " + option.longestName() + " is not a number of up to 64 bits";
        }
        return Failures.describe(failure);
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
