package org.madrigal.shell.internal;

import java.util.regex.Pattern;

/** Text for a terminal. */
public final class Text {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Text() {}

    /** Blanks what could move the cursor, break the line or reorder it. All text from a fabric needs this. */
    public static String safe(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
