package org.madrigal.topology.internal;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.madrigal.topology.TopologyFormatException;

/** The file being read, as far as messages need it. */
public final class Source {
    private static final int MAX_WARNINGS = 20;
    private static final int MAX_EXCERPT = 60;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final String name;
    private final Consumer<String> warnings;
    private int warned;

    public Source(String name, Consumer<String> warnings) {
        this.name = name;
        this.warnings = warnings;
    }

    public TopologyFormatException error(String problem) {
        return new TopologyFormatException(printable(name + ": " + problem));
    }

    TopologyFormatException error(int line, String problem) {
        return new TopologyFormatException(at(line, problem));
    }

    void warn(int line, String problem) {
        if (warned < MAX_WARNINGS) {
            warnings.accept(at(line, problem));
        } else if (warned == MAX_WARNINGS) {
            warnings.accept(at(line, "more warnings follow, and are not shown"));
        }
        warned++;
    }

    static String excerpt(String text) {
        return "'" + (text.length() > MAX_EXCERPT ? text.substring(0, MAX_EXCERPT) + "..." : text) + "'";
    }

    private String at(int line, String problem) {
        return printable(name + ":" + line + ": " + problem);
    }

    private static String printable(String message) {
        return UNPRINTABLE.matcher(message).replaceAll(" ");
    }
}
