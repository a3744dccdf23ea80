package org.madrigal.wire;

import java.math.BigInteger;

/**
 * One field of an attribute, declared through a {@link Layout}.
 *
 * @param <A> the attribute
 * @param <T> the field's value
 */
public abstract class Field<A extends Attribute<A>, T> {
    final Slot slot;

    Field(Slot slot) {
        this.slot = slot;
    }

    /** The name that the stock tools print, which is the JSON key too. */
    public final String name() {
        return slot.name();
    }

    /** The width in bits. */
    public final int width() {
        return slot.width();
    }

    /** The field's bit in an SA component mask: its place in the layout, where reserved fields count too. */
    public final int componentBit() {
        return slot.index();
    }

    /** Whether the field holds a key, which must stay out of logs and be shown only on request. */
    public final boolean isKey() {
        return slot.key();
    }

    /** The value as the stock tools print it. */
    public final String text(A attribute) {
        return format(attribute.get(this));
    }

    /** The value for JSON: a {@link BigInteger} where the text is a decimal number, else the text. */
    public final Object plain(A attribute) {
        return slot.decimal() ? new BigInteger(text(attribute)) : text(attribute);
    }

    abstract T read(byte[] bytes);

    abstract void write(byte[] bytes, T value);

    abstract String format(T value);

    @Override
    public final String toString() {
        return name();
    }

    /** Where a field lies, in bits, and how it is shown. */
    record Slot(String name, int index, int offset, int width, boolean decimal, boolean key) {
        long read(byte[] bytes) {
            return Bits.read(bytes, offset, width);
        }

        void write(byte[] bytes, long value) {
            Bits.write(bytes, offset, width, Bits.require(name, value, width));
        }
    }
}
