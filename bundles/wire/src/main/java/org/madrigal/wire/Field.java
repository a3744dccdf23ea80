package org.madrigal.wire;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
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

    /** How many bits of the attribute come before it. */
    public final int offset() {
        return slot.offset();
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

    /**
     * A copy of the attribute with this field set from text. A number is decimal, 0x hexadecimal or 0 octal, also where
     * {@link #text} gives a word for it. A block of bytes has two hexadecimal digits for each.
     *
     * @throws IllegalArgumentException with a message that names the field and quotes no key
     */
    public final A parse(A attribute, String text) {
        return attribute.with(this, parse(text));
    }

    abstract T parse(String text);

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
        Slot moved(String prefix, long newMask, int by) {
            return new Slot(prefix + name, newMask, offset + by, width, decimal, key);
        }

        long read(byte[] bytes) {
            return Bits.read(bytes, offset, width);
        }

        void write(byte[] bytes, long value) {
            Bits.write(bytes, offset, width, require(value));
        }

        long parse(String text) {
            return require(Unsigned.parse(name, text));
        }

        long readSigned(byte[] bytes) {
            return read(bytes) << (Long.SIZE - width) >> (Long.SIZE - width);
        }

        void writeSigned(byte[] bytes, long value) {
            long least = Long.MIN_VALUE >> (Long.SIZE - width);
            if (value < least || value > ~least) {
                throw new IllegalArgumentException(name + " must be " + least + " to " + ~least + ", not " + value);
            }
            Bits.write(bytes, offset, width, value);
        }

        int parseSigned(String text) {
            try {
                return Bits.parse(text);
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(name + " is not a number of up to " + width + " bits", e);
            }
        }

        /** All digits are needed: a mask is filled up on the left, and text on the right. */
        Payload parseBlock(String text) {
            String digits = text.strip().replaceFirst("^0[xX]", "");
            if (!digits.matches("\\p{XDigit}{" + width / 4 + "}")) {
                throw new IllegalArgumentException(name + " takes " + width / 4 + " hexadecimal digits");
            }
            return Payload.wrap(HexFormat.of().parseHex(digits));
        }

        private long require(long value) {
            if (key && (value & ~Bits.max(width)) != 0) {
                throw new IllegalArgumentException(name + " has only " + width + " bits");
            }
            return Bits.require(name, value, width);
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
