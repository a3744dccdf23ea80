package org.madrigal.launcher.internal.control;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A command that takes no console to read.
 *
 * @param words its name as it was typed, and then its arguments
 */
public record PlainCommand(List<String> words) {
    /** Words in which nothing is special to the console, where two slashes can start a comment. */
    private static final Pattern PLAIN_LINE = Pattern.compile("(?!.*//) *+[a-z][A-Za-z0-9_:,./ -]*");

    /** The commands of a request, or nothing if any line has quotes, pipes, variables or the like. */
    public static Optional<List<PlainCommand>> allOf(Request request) {
        List<String> arguments = request.arguments();
        if (request.kind() == Request.Kind.COMMAND) {
            return Optional.of(List.of(new PlainCommand(arguments)));
        }
        if (request.kind() != Request.Kind.LINES || !arguments.stream().allMatch(PLAIN_LINE.asMatchPredicate())) {
            return Optional.empty();
        }
        return Optional.of(arguments.stream()
                .map(line -> new PlainCommand(List.of(line.strip().split(" +", -1))))
                .toList());
    }

    /** The name, without the scope of the stock tools. */
    public String tool() {
        return words.get(0).replaceFirst("^ib:", "");
    }

    public List<String> arguments() {
        return words.subList(1, words.size());
    }
}
