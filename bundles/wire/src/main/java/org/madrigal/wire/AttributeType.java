package org.madrigal.wire;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** What an attribute is: its class, number, size and fields. Made by a {@link Layout}. */
public final class AttributeType<A extends Attribute<A>> {
    private final String name;
    private final ClassFormat format;
    private final int id;
    private final int size;
    private final int components;
    private final List<Field<A, ?>> fields;
    private final Function<Attribute.Contents<A>, A> constructor;

    AttributeType(
            String name,
            ClassFormat format,
            int id,
            int size,
            int components,
            List<Field<A, ?>> fields,
            Function<Attribute.Contents<A>, A> constructor) {
        this.name = name;
        if (format.keyOffset().stream().anyMatch(key -> key + Long.BYTES > format.dataOffset())) {
            throw new IllegalArgumentException(
                    name + " would start before the end of the key of class " + format + ": use withDataAt");
        }
        this.format = format;
        this.id = (int) Bits.require("an attribute ID", id, 16);
        this.size = size;
        this.components = components;
        this.fields = fields;
        this.constructor = constructor;
    }

    public String name() {
        return name;
    }

    public MadClass madClass() {
        return format.madClass();
    }

    public ClassFormat format() {
        return format;
    }

    /** Whether one packet holds it. Else it needs RMPP. */
    public boolean fitsOnePacket() {
        return shift() + size <= madClass().dataLength();
    }

    public int id() {
        return id;
    }

    /** In bytes. */
    public int size() {
        return size;
    }

    /** In the order of the wire, without the reserved ones, and with a nested attribute's fields in its place. */
    public List<Field<A, ?>> fields() {
        return fields;
    }

    /** The same attribute in another class, for those that several classes share, such as ClassPortInfo. */
    public AttributeType<A> in(MadClass other) {
        return in(ClassFormat.of(other));
    }

    /** The same for a class that has a name, a key or an offset of its own. */
    public AttributeType<A> in(ClassFormat other) {
        return new AttributeType<>(name, other, id, size, components, fields, constructor);
    }

    /** Decodes the attribute from where a MAD of its class has it, as {@link #decode} does. */
    public A read(Mad mad) {
        return decode(data(mad));
    }

    /**
     * Decodes a whole RMPP message of records, as {@link MadBuilder#table} makes one.
     *
     * @throws IllegalArgumentException if it is no RMPP message, and so has no length, or is no whole number of records
     */
    public List<A> readTable(Mad mad) {
        if (!mad.isRmpp()) {
            throw new IllegalArgumentException("a table of " + name + " must come by RMPP, which gives its length");
        }
        Payload data = data(mad);
        int stride =
                mad.madClass().id() == MadClass.SA.id() ? (int) mad.get(Header.SA_ATTRIBUTE_OFFSET) * Long.BYTES : size;
        if (data.length() > 0 && (stride < size || data.length() % stride != 0)) {
            throw new IllegalArgumentException(
                    data.length() + " bytes are no table of " + name + ", which has " + size);
        }
        List<A> records = new ArrayList<>();
        for (int at = 0; at < data.length(); at += stride) {
            records.add(decode(data.slice(at, size)));
        }
        return Collections.unmodifiableList(records);
    }

    /**
     * Copies the attribute from the start of the data, and ignores what follows it.
     *
     * @throws IllegalArgumentException if the data is shorter than {@link #size}
     */
    public A decode(Payload data) {
        if (data.length() < size) {
            throw new IllegalArgumentException(name + " has " + size + " bytes, but only " + data.length() + " came");
        }
        byte[] bytes = allocate();
        data.copyTo(bytes, 0, size);
        return wrap(bytes);
    }

    /** Every field 0. */
    public A zero() {
        return wrap(allocate());
    }

    /** Starts from every field 0. */
    public Attribute.Builder<A> builder() {
        return new Attribute.Builder<>(this, allocate());
    }

    /** How many places in a component mask it takes when it is nested. */
    int components() {
        return components;
    }

    /** How many bytes after the class's standard offset the data starts. */
    int shift() {
        return format.dataOffset() - madClass().headerLength();
    }

    private Payload data(Mad mad) {
        return shift() == 0 ? mad.data() : mad.from(format.dataOffset());
    }

    A wrap(byte[] bytes) {
        return constructor.apply(new Attribute.Contents<>(this, bytes));
    }

    private byte[] allocate() {
        return new byte[Math.max(size, Long.BYTES)];
    }

    @Override
    public String toString() {
        return name;
    }
}
