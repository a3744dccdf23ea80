package org.madrigal.shell.internal;

import java.util.Locale;

/** Text for a terminal. */
public final class Text {

    private Text() {}

    /** The same digits in every locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency at run time.
    public static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** A constant as JSON and the console spell it. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
