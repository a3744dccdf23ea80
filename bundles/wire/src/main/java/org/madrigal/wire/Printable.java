package org.madrigal.wire;

/** Makes text from a fabric, a file or another program safe to put in a log or on a terminal. */
public final class Printable {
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
