package org.madrigal.launcher.internal.posix;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.madrigal.launcher.internal.control.Failure;

/** Gogo's commands that answer some everyday arguments with a Java exception or a wrong result. */
enum PosixSyntax {
    CAT(""),
    GREP("-[a-z]*[ABC]|--(col|con|be|af)[a-z-]*"),
    HEAD("-[nc]|--[lb][a-z]*"),
    TAIL("-[qfF]*[nc]|--[lb][a-z]*"),
    SORT("-[a-z]*[tk]|--(f|k)[a-z-]*"),
    WC(""),
    CLEAR(""),
    LESS("-[a-zA-Z]*x|--t[a-z]*"),
    NANO(""),
    TMUX(""),
    TTOP("");

    private final String optionWithValue;

    PosixSyntax(String optionWithValue) {
        this.optionWithValue = optionWithValue;
    }

    String command() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the arguments as Gogo takes them. */
    List<String> check(List<String> typed, Path folder, boolean terminal) throws Failure {
        if (typed.contains("--help") || typed.contains("-?")) {
            return typed;
        }
        if (!terminal && Set.of(CLEAR, LESS, NANO, TMUX, TTOP).contains(this)) {
            throw new Failure("this needs the terminal of a console");
        }
        if (Set.of(CLEAR, NANO, TMUX, TTOP).contains(this)) {
            return typed;
        }
        List<String> options = new ArrayList<>();
        List<String> operands = new ArrayList<>();
        split(typed, options, operands);
        List<String> files = operands.subList(this == GREP ? Math.min(1, operands.size()) : 0, operands.size());
        boolean awaitsFiles = this == TAIL && options.stream().anyMatch(word -> word.matches("(?i)-q?f.*|--f.*"));
        if (!awaitsFiles) {
            requireReadable(files, folder);
        }
        refuseWrongResults(options);
        if (this == GREP && !operands.isEmpty()) {
            // Gogo puts .* on both sides of the pattern, which would split a|b in the wrong place.
            operands.set(0, "(?:" + operands.get(0) + ")");
        }
        options.add("--");
        options.addAll(operands);
        return options;
    }

    private void split(List<String> typed, List<String> options, List<String> operands) throws Failure {
        for (int i = 0; i < typed.size(); i++) {
            String word = typed.get(i);
            if (word.equals("--")) {
                operands.addAll(typed.subList(i + 1, typed.size()));
                return;
            } else if (!word.matches("(?s)-.+")) {
                operands.add(word);
            } else if (countsLines() && word.matches("-\\d+")) {
                options.addAll(List.of("-n", word.substring(1)));
            } else if (!word.matches(optionWithValue)) {
                options.add(word);
            } else if (++i < typed.size()) {
                options.addAll(List.of(word, typed.get(i)));
            } else {
                throw new Failure(word + " needs a value");
            }
        }
    }

    private void refuseWrongResults(List<String> options) throws Failure {
        for (String word : options) {
            if (countsLines() && word.matches("(-[qfF]*[nc]|--[a-z]+=)?[-+]\\d+")) {
                throw new Failure("a count cannot have a sign here");
            }
            if (this == GREP && word.matches("-[inqvwx]*c[inqvwx]*|--cou(nt?)?")) {
                throw new Failure("it cannot count here: pipe its lines into wc -l");
            }
        }
    }

    private boolean countsLines() {
        return this == HEAD || this == TAIL;
    }

    private static void requireReadable(List<String> names, Path folder) throws Failure {
        for (String name : names) {
            Path file = folder.resolve(name);
            if (name.equals("-") || (Files.isReadable(file) && !Files.isDirectory(file))) {
                continue;
            }
            String cause = Files.isDirectory(file) ? "Is a directory" : "Permission denied";
            throw new Failure(name + ": " + (Files.notExists(file) ? "No such file or directory" : cause));
        }
    }
}
