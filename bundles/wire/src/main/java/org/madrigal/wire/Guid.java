package org.madrigal.wire;

import java.util.HexFormat;

/** The 64-bit identifier of a node, port or system. Ordered as an unsigned number. */
public record Guid(long value) implements Comparable<Guid> {
    public static Guid of(long value) {
        return new Guid(value);
    }

    /** Reads hexadecimal digits, with or without 0x, or in the four colon-separated groups of sysfs. */
    public static Guid parse(String text) {
        String digits = text.strip();
        if (digits.matches("\\p{XDigit}{4}(:\\p{XDigit}{4}){3}")) {
            digits = digits.replace(":", "");
        }
        digits = digits.replaceFirst("^0[xX]", "");
        if (!digits.matches("\\p{XDigit}{1,16}")) {
            throw new IllegalArgumentException("'" + text + "' is not a GUID");
        }
        return new Guid(HexFormat.fromHexDigitsToLong(digits));
    }

    @Override
    public int compareTo(Guid other) {
        return Long.compareUnsigned(value, other.value);
    }

    /** 0x and sixteen lower-case digits. */
    @Override
    public String toString() {
        return "0x" + HexFormat.of().toHexDigits(value);
    }
}
