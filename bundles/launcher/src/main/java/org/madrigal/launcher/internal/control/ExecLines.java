package org.madrigal.launcher.internal.control;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Catches {@code exec perfquery 7 1}, which would run a bare perfquery, before any of its lines has run. */
public final class ExecLines {
    private static final Pattern NUMBER_OR_OPTION = Pattern.compile("(?s)\\s*[-0-9].*");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_@+:,./-]+");
    private static final Pattern MAY_ADD_COMMANDS = Pattern.compile("=|source|install|start|addCommand");
    private static final Pattern MAY_HOLD_KEY = Pattern.compile("(?i)(^| )-[a-z]*y|key");

    private ExecLines() {}

    /** Refuses a line that starts with a number or an option, or follows a bare command and starts with no command. */
    public static void refuseStrayArguments(List<String> lines, Predicate<String> isCommand) throws Failure {
        boolean commandsAreKnown = true;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            String first = line.strip().split("\\s+", 2)[0];
            commandsAreKnown &= !MAY_ADD_COMMANDS.matcher(line).find();
            boolean followsBareCommand = i > 0 && isWord(lines.get(i - 1));
            if (NUMBER_OR_OPTION.matcher(line).matches()
                    || (followsBareCommand && commandsAreKnown && isWord(first) && !isCommand.test(first))) {
                throw refusal(lines, i);
            }
        }
    }

    private static Failure refusal(List<String> lines, int stray) {
        if (stray == 0) {
            return new Failure("exec needs a command first; see madrigal --help");
        }
        int command = stray - 1;
        while (command > 0 && isWord(lines.get(command)) && isWord(lines.get(command - 1))) {
            command--;
        }
        String arguments = lines.subList(command + 1, lines.size()).stream()
                .map(word -> isWord(word) ? word : '"' + word + '"')
                .collect(joining(" "));
        String line = lines.get(command) + " " + arguments;
        // Standard error often ends in a log.
        String shown = MAY_HOLD_KEY.matcher(line).find() ? line.strip().split("\\s+", 2)[0] + " ARG..." : line;
        return new Failure(
                "exec runs each argument as a line, so quote each command with its arguments: madrigal exec '" + shown
                        + "', or leave out exec: madrigal " + shown);
    }

    private static boolean isWord(String text) {
        return WORD.matcher(text).matches();
    }
}
