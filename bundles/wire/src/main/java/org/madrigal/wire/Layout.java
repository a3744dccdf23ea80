package org.madrigal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.madrigal.wire.Field.Slot;

/**
 * Declares an attribute's fields, in the order of the wire. Offsets, the codec, the text and JSON forms and the
 * component mask all follow from that one list; {@link org.madrigal.wire.smp.NodeInfo} is a short example.
 *
 * <p>Widths are in bits. A field of more than 31 is a long one, and a number must lie within eight bytes. Use a layout
 * on one thread, as a class's initializer does.
 */
public final class Layout<A extends Attribute<A>> {
    private final List<Field<A, ?>> fields = new ArrayList<>();
    private OptionalInt nextComponents = OptionalInt.empty();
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

    /** In two's complement, of up to 32 bits. */
    public Field<A, Integer> signed(String name, int width) {
        return add(new ValueField<A, Integer>(
                integer(name, width, 32, true, false),
                (slot, bytes) -> (int) slot.readSigned(bytes),
                (slot, bytes, value) -> slot.writeSigned(bytes, value),
                value -> Integer.toString(value),
                Slot::parseSigned));
    }

    /** UTF-8 in so many bytes, which ends at the first NUL. The value is as it came, and the field's text {@link Printable}. */
    public Field<A, String> text(String name, int count) {
        return add(new ValueField<A, String>(
                block(name, count, false),
                (slot, bytes) -> new String(slot.readBlock(bytes).toByteArray(), UTF_8).split("\0", 2)[0],
                (slot, bytes, text) -> slot.writeBlock(bytes, Payload.wrap(text.getBytes(UTF_8))),
                Printable::of,
                (slot, text) -> text));
    }

    /**
     * So many fields of one kind, whose names end in their index from 0.
     *
     * @param element declares one, as in {@code array("Celsius", 4, name -> LAYOUT.signed(name, 8))}
     */
    public <F extends Field<A, ?>> List<F> array(String name, int count, Function<String, F> element) {
        return IntStream.range(0, count)
                .mapToObj(index -> element.apply(name + index))
                .toList();
    }

    /** A secret, which {@link Attribute#toString} leaves out. */
    public LongField<A> key(String name, int width) {
        return add(new LongField<>(integer(name, width, 64, false, true), value -> hexText(value, width)));
    }

    public Field<A, Lid> lid(String name) {
        return add(new ValueField<A, Lid>(
                integer(name, 16, 16, true, false),
                (slot, bytes) -> Lid.of((int) slot.read(bytes)),
                (slot, bytes, lid) -> slot.write(bytes, lid.value()),
                Lid::toString,
                (slot, text) -> Lid.parse(text)));
    }

    public Field<A, Guid> guid(String name) {
        return add(new ValueField<A, Guid>(
                integer(name, 64, 64, false, false),
                (slot, bytes) -> Guid.of(slot.read(bytes)),
                (slot, bytes, guid) -> slot.write(bytes, guid.value()),
                Guid::toString,
                (slot, text) -> Guid.parse(text)));
    }

    public Field<A, Gid> gid(String name) {
        return add(new ValueField<A, Gid>(
                block(name, 16, false),
                (slot, bytes) -> new Gid(Bits.read(bytes, slot.offset(), 64), Bits.read(bytes, slot.offset() + 64, 64)),
                (slot, bytes, gid) -> {
                    Bits.write(bytes, slot.offset(), 64, gid.prefix());
                    Bits.write(bytes, slot.offset() + 64, 64, gid.interfaceId());
                },
                Gid::toString,
                (slot, text) -> Gid.parse(text)));
    }

    /** A block of bytes. A shorter value is filled up with zeros. */
    public Field<A, Payload> bytes(String name, int count, Function<Payload, String> text) {
        return add(new ValueField<A, Payload>(
                block(name, count, false), Slot::readBlock, Slot::writeBlock, text, Slot::parseBlock));
    }

    /** A secret that is too long for {@link #key}. */
    public Field<A, Payload> keyBytes(String name, int count) {
        return add(new ValueField<A, Payload>(
                block(name, count, true),
                Slot::readBlock,
                Slot::writeBlock,
                key -> "0x" + key.toHex(),
                Slot::parseBlock));
    }

    /**
     * A whole attribute, whose fields become this one's. Each keeps a place of its own in the component mask, unless
     * {@link #components} gives them one to share.
     */
    public <N extends Attribute<N>> Nested<A, N> nested(AttributeType<N> type) {
        return nested(type.name(), "", type);
    }

    /** The same for one of several, as in an {@link #array}. Its fields are named {@code NAME.FIELD}. */
    public <N extends Attribute<N>> Nested<A, N> nested(String name, AttributeType<N> type) {
        return nested(name, name + ".", type);
    }

    private <N extends Attribute<N>> Nested<A, N> nested(String name, String prefix, AttributeType<N> type) {
        int first = components;
        boolean shared = nextComponents.isPresent();
        components(nextComponents.orElse(type.components()));
        Slot whole = block(name, type.size(), false);
        Map<Field<N, ?>, Field<A, ?>> members = new HashMap<>();
        for (Field<N, ?> field : type.fields()) {
            long mask = shared ? whole.mask() : field.componentMask() << first & whole.mask();
            members.put(field, add(field.<A>movedTo(field.slot.moved(prefix, mask, whole.offset()))));
        }
        return new Nested<>(whole, type, members);
    }

    /** Gives what comes next this many places in the component mask. With 0 it shares the place before it. */
    public Layout<A> components(int count) {
        nextComponents = OptionalInt.of(count);
        return this;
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
        return build(name, ClassFormat.of(madClass), id, size, constructor);
    }

    /** The same for a class that has a name, a key or an offset of its own. */
    public AttributeType<A> build(
            String name, ClassFormat format, int id, int size, Function<Attribute.Contents<A>, A> constructor) {
        if (bits != size * 8) {
            throw new IllegalArgumentException(name + " has " + size * 8 + " bits, but its fields take " + bits);
        }
        return new AttributeType<>(name, format, id, size, components, List.copyOf(fields), constructor);
    }

    private Slot integer(String name, int width, int widest, boolean decimal, boolean key) {
        if (width < 1 || width > widest || bits % 8 + width > 64) {
            throw new IllegalArgumentException(name + " cannot be " + width + " bits wide at bit " + bits);
        }
        return next(name, width, decimal, key);
    }

    private Slot block(String name, int count, boolean key) {
        if (bits % 8 != 0) {
            throw new IllegalArgumentException(name + " must start on a byte, not at bit " + bits);
        }
        return next(name, count * 8, false, key);
    }

    private Slot next(String name, int width, boolean decimal, boolean key) {
        int count = nextComponents.orElse(1);
        long mask = places(count == 0 ? components - 1 : components, components + count);
        var slot = new Slot(name, mask, bits, width, decimal, key);
        nextComponents = OptionalInt.empty();
        components += count;
        bits += width;
        return slot;
    }

    /** A mask has 64 places: a field past them has none. */
    private static long places(int from, int to) {
        return from >= Long.SIZE ? 0 : Bits.max(Math.min(to, Long.SIZE) - from) << from;
    }

    private <F extends Field<A, ?>> F add(F field) {
        fields.add(field);
        return field;
    }

    private static String hexText(long value, int width) {
        return "0x" + HexFormat.of().toHexDigits(value, (width + 7) / 8 * 2);
    }
}
