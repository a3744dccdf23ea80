package org.madrigal.console.internal.text;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of one command whose values are keys, in every spelling that the parser takes. */
public final class KeyOptions {
    public static final String MASK = "***";

    /** The pattern of a long option whose value is a key. A P_Key is no secret. */
    public static final String LONG_NAME = "--(?!pkey)[\\w-]*key";

    private KeyOptions() {}

    public static boolean isKey(ArgSpec argument) {
        return argument.paramLabel().equals("<key>")
                || (argument instanceof OptionSpec option
                        && option.longestName().matches(LONG_NAME));
    }

    /** Finds a number that follows one of these words. Group 1 is all that comes before the number. */
    public static Pattern numberAfter(String words) {
        return Pattern.compile("([\\s'\"](?:" + words + ")[\\s'\"=]*)(?:\\d\\w*|\\p{XDigit}+\\b)");
    }

    /** Masks the values in each use of the command, up to the next command of the line. */
    public static UnaryOperator<String> maskOf(String command, CommandSpec spec) {
        String flags = spec.options().stream()
                .filter(KeyOptions::isKey)
                .flatMap(option -> Stream.of(option.names()))
                .flatMap(KeyOptions::spellings)
                .collect(Collectors.joining("|"));
        if (flags.isEmpty()) {
            return line -> line;
        }
        Pattern use = Pattern.compile("(?<![\\w-])" + Pattern.quote(command) + "\\b[^;|\\n]*");
        Pattern value = numberAfter(flags);
        return line -> use.matcher(line)
                .replaceAll(found ->
                        Matcher.quoteReplacement(value.matcher(found.group()).replaceAll("$1" + MASK)));
    }

    /** A short flag can end a cluster, and a long one can be shortened. The longest comes first. */
    private static Stream<String> spellings(String name) {
        if (!name.startsWith("--")) {
            return Stream.of("-[a-zA-Z]*?" + Pattern.quote(name.substring(1)));
        }
        return IntStream.iterate(name.length(), length -> length > 2, length -> length - 1)
                .mapToObj(length -> Pattern.quote(name.substring(0, length)) + "(?![a-zA-Z_-])");
    }
}
