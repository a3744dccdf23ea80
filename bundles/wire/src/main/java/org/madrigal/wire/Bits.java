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
        int start = wordStart(bytes, offset);
        return (long) WORD.get(bytes, start) << (offset - start * 8) >>> (64 - width);
    }

    static void write(byte[] bytes, int offset, int width, long value) {
        int start = wordStart(bytes, offset);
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

    private static int wordStart(byte[] bytes, int offset) {
        return Math.min(offset >>> 3, bytes.length - Long.BYTES);
    }
}
