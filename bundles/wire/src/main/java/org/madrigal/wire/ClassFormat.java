package org.madrigal.wire;

import java.util.OptionalInt;

/**
 * What a management class is called, and where its MADs keep their key and their data. Immutable. Offsets count bytes from
 * the start of the MAD.
 *
 * <pre>{@code
 * ClassFormat SENSOR = ClassFormat.of("Sensor", MadClass.vendor(0x35, OUI)).withKeyAt(40).withDataAt(48);
 * }</pre>
 */
public final class ClassFormat {
    private static final int NO_KEY = -1;
    private static final int M_KEY = 24;
    private static final int SA_KEY = 36;

    private final String name;
    private final MadClass madClass;
    private final int keyOffset;
    private final int dataOffset;

    private ClassFormat(String name, MadClass madClass, int keyOffset, int dataOffset) {
        this.name = name;
        this.madClass = madClass;
        this.keyOffset = keyOffset;
        this.dataOffset = dataOffset;
    }

    /** The data follows the class's standard headers. Only an SMP and an SA request have a key. */
    public static ClassFormat of(String name, MadClass madClass) {
        int key = madClass.isSmp() ? M_KEY : madClass.id() == MadClass.SA.id() ? SA_KEY : NO_KEY;
        return new ClassFormat(name, madClass, key, madClass.headerLength());
    }

    /** The same, named as the class prints itself, such as {@code PM} or {@code 0x35/0x02cafe}. */
    public static ClassFormat of(MadClass madClass) {
        return of(madClass.toString(), madClass);
    }

    /** With a key of 64 bits at this offset. The data must start after it. */
    public ClassFormat withKeyAt(int offset) {
        return new ClassFormat(name, madClass, requireOffset("the key", offset), dataOffset);
    }

    /** With the data at this offset: for all of a class's attributes, or for the one that is declared with the result. */
    public ClassFormat withDataAt(int offset) {
        return new ClassFormat(name, madClass, keyOffset, requireOffset("the data", offset));
    }

    public String name() {
        return name;
    }

    public MadClass madClass() {
        return madClass;
    }

    public OptionalInt keyOffset() {
        return keyOffset == NO_KEY ? OptionalInt.empty() : OptionalInt.of(keyOffset);
    }

    public int dataOffset() {
        return dataOffset;
    }

    /**
     * The key in a MAD's header.
     *
     * @throws IllegalArgumentException if the class has none, or the MAD ends before it
     */
    public long key(Mad mad) {
        Payload rest = mad.from(requireKey());
        if (rest.length() < Long.BYTES) {
            throw new IllegalArgumentException(mad + " ends before its key");
        }
        return Bits.read(rest.slice(0, Long.BYTES).toByteArray(), 0, Long.SIZE);
    }

    /**
     * A copy of the MAD with this key in its header.
     *
     * @throws IllegalArgumentException if the class has none
     */
    public Mad withKey(Mad mad, long key) {
        return mad.withWord(requireKey(), key);
    }

    @Override
    public String toString() {
        return name;
    }

    private int requireKey() {
        if (keyOffset == NO_KEY) {
            throw new IllegalArgumentException(
                    "class " + name + " takes neither an M_Key nor an SM_Key, and declares no key");
        }
        return keyOffset;
    }

    /** RMPP repeats the standard headers in each segment, and a directed route lies among an SMP's. */
    private int requireOffset(String what, int offset) {
        int first = madClass.supportsRmpp() || madClass.isSmp() ? madClass.headerLength() : Mad.COMMON_HEADER;
        int last = madClass.headerLength() + madClass.dataLength() - Long.BYTES;
        if (offset < first || offset > last) {
            throw new IllegalArgumentException("%s of class %s must start at a byte from %d to %d, not %d"
                    .formatted(what, name, first, last, offset));
        }
        return offset;
    }
}
