package org.madrigal.wire;

/** Reads keys, masks and counters, which need all 64 bits. */
public final class Unsigned {
    private Unsigned() {}

    /**
     * Reads decimal, 0x hexadecimal or 0 octal, as the stock tools do. Spaces around it make no difference.
     *
     * @param what names the number in the message, which does not quote the text: that may be a key
     * @throws IllegalArgumentException if it is no such number
     */
    public static long parse(String what, String text) {
        String digits = text.strip();
        try {
            return digits.regionMatches(true, 0, "0x", 0, 2)
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10);
        } catch (NumberFormatException quotesTheText) {
            throw new IllegalArgumentException(what + " is not an unsigned number of up to 64 bits");
        }
    }
}
