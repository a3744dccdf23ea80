package org.madrigal.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.madrigal.wire.Field.Slot;

/**
 * Declares an attribute's fields, in the order of the wire. Offsets, the codec, the text and JSON forms and the
 * component mask all follow from that one list; {@link org.madrigal.wire.smp.NodeInfo} is a short example.
 */
public final class Layout<A extends Attribute<A>> {
    private final List<Field<A, ?>> fields = new ArrayList<>();
    private int components;
    private int bits;

    /** Shown in decimal. */
    public IntField<A> number(String name, int width) {
        return add(new IntField<>(integer(name, width, 31, true, false), Integer::toString));
    }

    /** Shown in hexadecimal. */
    public IntField<A> hex(String name, int width) {
        return coded(name, width, value -> hexText(value, width));
    }

    /** Shown by a function, which must accept any value: newer devices send codes that nobody knows yet. */
    public IntField<A> coded(String name, int width, IntFunction<String> text) {
        return add(new IntField<>(integer(name, width, 31, false, false), text));
    }

    public LongField<A> longNumber(String name, int width) {
        return add(new LongField<>(integer(name, width, 64, true, false), Long::toUnsignedString));
    }

    public LongField<A> longHex(String name, int width) {
        return longCoded(name, width, value -> hexText(value, width));
    }

    public LongField<A> longCoded(String name, int width, LongFunction<String> text) {
        return add(new LongField<>(integer(name, width, 64, false, false), text));
    }

    /** A secret, which {@link Attribute#toString} leaves out. */
    public LongField<A> key(String name, int width) {
        return add(new LongField<>(integer(name, width, 64, false, true), value -> hexText(value, width)));
    }

    public Field<A, Lid> lid(String name) {
        Slot slot = integer(name, 16, 16, true, false);
        return add(new ValueField<A, Lid>(
                slot,
                bytes -> Lid.of((int) slot.read(bytes)),
                (bytes, lid) -> slot.write(bytes, lid.value()),
                Lid::toString));
    }

    public Field<A, Guid> guid(String name) {
        Slot slot = integer(name, 64, 64, false, false);
        return add(new ValueField<A, Guid>(
                slot,
                bytes -> Guid.of(slot.read(bytes)),
                (bytes, guid) -> slot.write(bytes, guid.value()),
                Guid::toString));
    }

    public Field<A, Gid> gid(String name) {
        Slot slot = block(name, 16);
        int at = slot.offset();
        return add(new ValueField<A, Gid>(
                slot,
                bytes -> new Gid(Bits.read(bytes, at, 64), Bits.read(bytes, at + 64, 64)),
                (bytes, gid) -> {
                    Bits.write(bytes, at, 64, gid.prefix());
                    Bits.write(bytes, at + 64, 64, gid.interfaceId());
                },
                Gid::toString));
    }

    /** A block of bytes. A shorter value is filled up with zeros. */
    public Field<A, Payload> bytes(String name, int count, Function<Payload, String> text) {
        Slot slot = block(name, count);
        int at = slot.offset() / 8;
        return add(new ValueField<A, Payload>(
                slot,
                bytes -> Payload.wrap(bytes, at, count),
                (bytes, value) -> {
                    if (value.length() > count) {
                        throw new IllegalArgumentException(name + " holds " + count + " bytes, not " + value.length());
                    }
                    value.copyTo(bytes, at, count);
                    Arrays.fill(bytes, at + value.length(), at + count, (byte) 0);
                },
                text));
    }

    /** Skips bits. Like any field, the gap takes a place in the component mask. */
    public Layout<A> reserved(int width) {
        next("reserved", width, false, false);
        return this;
    }

    /**
     * Ends the declaration.
     *
     * @param size in bytes: the fields must add up to it, which catches one that is missing or too wide
     */
    public AttributeType<A> build(
            String name, MadClass madClass, int id, int size, Function<Attribute.Contents<A>, A> constructor) {
        if (bits != size * 8) {
            throw new IllegalArgumentException(name + " has " + size * 8 + " bits, but its fields take " + bits);
        }
        return new AttributeType<>(name, madClass, id, size, List.copyOf(fields), constructor);
    }

    private Slot integer(String name, int width, int widest, boolean decimal, boolean key) {
        if (width < 1 || width > widest || bits % 8 + width > 64) {
            throw new IllegalArgumentException(name + " cannot be " + width + " bits wide at bit " + bits);
        }
        return next(name, width, decimal, key);
    }

    private Slot block(String name, int count) {
        if (bits % 8 != 0) {
            throw new IllegalArgumentException(name + " must start on a byte, not at bit " + bits);
        }
        return next(name, count * 8, false, false);
    }

    private Slot next(String name, int width, boolean decimal, boolean key) {
        var slot = new Slot(name, components++, bits, width, decimal, key);
        bits += width;
        return slot;
    }

    private <F extends Field<A, ?>> F add(F field) {
        fields.add(field);
        return field;
    }

    private static String hexText(long value, int width) {
        return "0x" + HexFormat.of().toHexDigits(value, (width + 7) / 8 * 2);
    }
}
