package org.madrigal.shell.internal;

import java.util.Locale;
import java.util.regex.Pattern;

/** Text for a terminal. */
public final class Text {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Text() {}

    /** The same digits in every locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency at run time.
    public static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** Blanks what could move the cursor, break the line or reorder it. All text from a fabric needs this. */
    public static String safe(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
