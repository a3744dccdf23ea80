package org.madrigal.wire;

/** A local identifier: an unsigned 16-bit address within a subnet. */
public record Lid(int value) implements Destination, Comparable<Lid> {
    /** What a port has before a subnet manager gives it a LID. */
    public static final Lid UNASSIGNED = new Lid(0);

    public static final Lid LAST_UNICAST = new Lid(0xBFFF);
    public static final Lid PERMISSIVE = new Lid(0xFFFF);

    public Lid {
        Bits.require("a LID", value, 16);
    }

    public static Lid of(int value) {
        return new Lid(value);
    }

    /** Reads decimal, 0x hexadecimal or 0 octal, as the stock tools do. */
    public static Lid parse(String text) {
        try {
            return new Lid(Bits.parse(text));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a LID", e);
        }
    }

    public boolean isUnicast() {
        return value != 0 && value <= LAST_UNICAST.value;
    }

    public boolean isPermissive() {
        return value == PERMISSIVE.value;
    }

    @Override
    public int compareTo(Lid other) {
        return Integer.compare(value, other.value);
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
