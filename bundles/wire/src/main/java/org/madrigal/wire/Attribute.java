package org.madrigal.wire;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The value of an attribute. It keeps the bytes that it was read from, reserved ones too, so that writing it back
 * changes only the fields that were set. A subclass declares its fields with a {@link Layout}.
 *
 * @param <A> the subclass
 */
@ConsumerType
public abstract class Attribute<A extends Attribute<A>> {
    private final AttributeType<A> type;
    private final byte[] bytes;

    protected Attribute(Contents<A> contents) {
        type = contents.type;
        bytes = contents.bytes;
    }

    public final AttributeType<A> type() {
        return type;
    }

    public final int get(IntField<A> field) {
        return (int) field.slot.read(bytes);
    }

    public final long get(LongField<A> field) {
        return field.slot.read(bytes);
    }

    public final <T> T get(Field<A, T> field) {
        return field.read(bytes);
    }

    public final A with(LongField<A> field, long value) {
        return toBuilder().set(field, value).build();
    }

    /** A copy with one field changed. A value that does not fit is refused, never cut. */
    public final <T> A with(Field<A, T> field, T value) {
        return toBuilder().set(field, value).build();
    }

    /**
     * For a value that a Get gave: the one to start a Set from, so that only the fields that are then changed have an
     * effect. Override it where writing a field back orders something, or where a mask says which fields count.
     */
    public A toSetTemplate() {
        return toBuilder().build();
    }

    public final Builder<A> toBuilder() {
        return new Builder<>(type, bytes.clone());
    }

    /** Its bytes on the wire, keys included, with no copy. */
    public final Payload toPayload() {
        return Payload.wrap(bytes, 0, type.size());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Attribute<?> attribute
                && getClass() == attribute.getClass()
                && Arrays.equals(bytes, attribute.bytes);
    }

    @Override
    public final int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Every field but the keys. */
    @Override
    public String toString() {
        return type.fields().stream()
                .filter(field -> !field.isKey())
                .map(field -> field.name() + "=" + text(field))
                .collect(Collectors.joining(", ", type.name() + "[", "]"));
    }

    private <T> String text(Field<A, T> field) {
        return field.format(get(field));
    }

    /** What a subclass's constructor passes on. */
    public static final class Contents<A extends Attribute<A>> {
        private final AttributeType<A> type;
        private final byte[] bytes;

        Contents(AttributeType<A> type, byte[] bytes) {
            this.type = type;
            this.bytes = bytes;
        }
    }

    /** Sets several fields without a copy for each, on one thread. It can go on after it has built a value. */
    public static final class Builder<A extends Attribute<A>> {
        private final AttributeType<A> type;
        private final byte[] bytes;

        Builder(AttributeType<A> type, byte[] bytes) {
            this.type = type;
            this.bytes = bytes;
        }

        public Builder<A> set(LongField<A> field, long value) {
            field.slot.write(bytes, value);
            return this;
        }

        public <T> Builder<A> set(Field<A, T> field, T value) {
            field.write(bytes, value);
            return this;
        }

        public A build() {
            return type.wrap(bytes.clone());
        }
    }
}
