package org.madrigal.topology.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Lid;

/** Reads the numbers of a topology file. One that is out of range is an {@link IllegalArgumentException}. */
final class Numbers {
    private Numbers() {}

    /** Decimal or 0x hexadecimal. */
    static int parse(String what, String text, int min, int max) {
        long value = unsigned(what, text);
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be " + min + " to " + max + ", not " + text);
        }
        return (int) value;
    }

    static long unsigned(String what, String text) {
        try {
            return text.regionMatches(true, 0, "0x", 0, 2)
                    ? Long.parseUnsignedLong(text.substring(2), 16)
                    : Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(Source.excerpt(text) + " is not valid as " + what, e);
        }
    }

    /** 0 where the line has none. */
    static long guid(@Nullable String hex) {
        return hex == null ? 0 : unsigned("a GUID", hex.regionMatches(true, 0, "0x", 0, 2) ? hex : "0x" + hex);
    }

    static Lid lid(@Nullable String text) {
        return text == null ? Lid.UNASSIGNED : Lid.of(parse("a LID", text, 0, Lid.PERMISSIVE.value()));
    }

    static int lmc(@Nullable String text) {
        return text == null ? 0 : parse("an LMC", text, 0, 7);
    }
}
