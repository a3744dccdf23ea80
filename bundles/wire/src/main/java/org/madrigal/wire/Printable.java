package org.madrigal.wire;

import java.util.regex.Pattern;

/** Makes text from a fabric, a file or another program safe to put in a log or on a terminal. */
public final class Printable {
    /** What a spreadsheet takes for the start of a formula, and what marks text there. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@'-]");

    private Printable() {}

    /**
     * The text with a space for each character that could steer a terminal, break a line or reorder it. Quotes and
     * markup stay: each output format escapes its own.
     */
    public static String of(String text) {
        if (isPlainAscii(text)) {
            return text;
        }
        var shown = new StringBuilder(text.length());
        text.codePoints().forEach(character -> shown.appendCodePoint(isShown(character) ? character : ' '));
        return shown.toString();
    }

    /** The same for a cell of CSV, with an apostrophe in front of what a spreadsheet would run. It adds no quotes. */
    public static String ofCell(String text) {
        String shown = of(text);
        return FORMULA.matcher(shown).lookingAt() ? "'" + shown : shown;
    }

    private static boolean isPlainAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static boolean isShown(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
