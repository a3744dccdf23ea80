package org.madrigal.wire;

import java.util.List;
import java.util.function.Function;

/** What an attribute is: its class, number, size and fields. Made by a {@link Layout}. */
public final class AttributeType<A extends Attribute<A>> {
    private final String name;
    private final MadClass madClass;
    private final int id;
    private final int size;
    private final int components;
    private final List<Field<A, ?>> fields;
    private final Function<Attribute.Contents<A>, A> constructor;

    AttributeType(
            String name,
            MadClass madClass,
            int id,
            int size,
            int components,
            List<Field<A, ?>> fields,
            Function<Attribute.Contents<A>, A> constructor) {
        this.name = name;
        this.madClass = madClass;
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
        return madClass;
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
        return new AttributeType<>(name, other, id, size, components, fields, constructor);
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
