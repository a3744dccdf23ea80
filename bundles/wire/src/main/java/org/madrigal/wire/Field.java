package org.madrigal.wire;

import java.math.BigInteger;
import java.util.Arrays;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One field of an attribute, declared through a {@link Layout}.
 *
 * @param <A> the attribute
 * @param <T> the field's value
 */
@ProviderType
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

    /** The field's bits in an SA component mask: as a rule one, for its place in the layout. */
    public final long componentMask() {
        return slot.mask();
    }

    /** Whether the field holds a key, which must stay out of logs and be shown only on request. */
    public final boolean isKey() {
        return slot.key();
    }

    /** The value as the stock tools print it. A key is shown too: ask {@link #isKey} first. */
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

    /** The same field as part of another attribute. */
    abstract <B extends Attribute<B>> Field<B, T> movedTo(Slot place);

    @Override
    public final String toString() {
        return name();
    }

    /** Where a field lies, in bits, and how it is shown. */
    record Slot(String name, long mask, int offset, int width, boolean decimal, boolean key) {
        Slot moved(long newMask, int by) {
            return new Slot(name, newMask, offset + by, width, decimal, key);
        }

        long read(byte[] bytes) {
            return Bits.read(bytes, offset, width);
        }

        void write(byte[] bytes, long value) {
            Bits.write(bytes, offset, width, Bits.require(name, value, width));
        }

        Payload readBlock(byte[] bytes) {
            return Payload.wrap(bytes, offset / 8, width / 8);
        }

        void writeBlock(byte[] bytes, Payload value) {
            int at = offset / 8;
            int count = width / 8;
            if (value.length() > count) {
                throw new IllegalArgumentException(name + " holds " + count + " bytes, not " + value.length());
            }
            value.copyTo(bytes, at, count);
            Arrays.fill(bytes, at + value.length(), at + count, (byte) 0);
        }
    }
}
