package org.madrigal.console.internal.text;

import org.madrigal.wire.Unsigned;

/** Numbers as the stock tools read them: decimal, 0x hexadecimal or 0 octal. */
public final class Numbers {
    private Numbers() {}

    public static int parseInt(String text) {
        try {
            return Integer.decode(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a number of up to 31 bits", e);
        }
    }

    /** All 64 bits, as keys and masks need. */
    public static long parseUnsignedLong(String text) {
        return Unsigned.parse("'" + text + "'", text);
    }

    public static int parsePort(String text) {
        int port = parseInt(text);
        if (port < 0 || port > 255) {
            throw new IllegalArgumentException("a port number is from 0 to 255, not " + text);
        }
        return port;
    }
}
