package org.madrigal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unsigned big-endian bit fields. Bit 0 is the top bit of byte 0, as in the specification's tables. */
final class Bits {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private Bits() {}

    /** The field must lie within eight bytes, and the array must hold at least eight. */
    static long read(byte[] bytes, int offset, int width) {
        int start = wordStart(bytes, offset, width);
        return (long) WORD.get(bytes, start) << (offset - start * 8) >>> (64 - width);
    }

    static void write(byte[] bytes, int offset, int width, long value) {
        int start = wordStart(bytes, offset, width);
        int shift = 64 - width - (offset - start * 8);
        long mask = max(width) << shift;
        WORD.set(bytes, start, ((long) WORD.get(bytes, start) & ~mask) | ((value << shift) & mask));
    }

    static long max(int width) {
        return -1L >>> (64 - width);
    }

    static long require(String name, long value, int width) {
        if ((value & ~max(width)) != 0) {
            throw new IllegalArgumentException(name + " must be 0 to " + max(width) + ", not " + value);
        }
        return value;
    }

    /** Decimal, 0x hexadecimal or 0 octal. Java alone would also read {@code #10}, as 16. */
    static int parse(String text) {
        if (text.contains("#")) {
            throw new NumberFormatException(text);
        }
        return Integer.decode(text.strip());
    }

    /** An aligned word where one holds the field: a load that only overlaps the last store stalls the processor. */
    private static int wordStart(byte[] bytes, int offset, int width) {
        int start = (offset & 63) + width <= 64 ? offset >>> 6 << 3 : offset >>> 3;
        return Math.min(start, bytes.length - Long.BYTES);
    }
}
