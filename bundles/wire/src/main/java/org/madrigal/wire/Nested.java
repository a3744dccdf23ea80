package org.madrigal.wire;

import java.util.Map;

/**
 * An attribute inside another, as NodeInfo is in a NodeRecord. It can be read and written whole or field by field.
 *
 * @param <A> the outer attribute
 * @param <N> the nested one
 */
public final class Nested<A extends Attribute<A>, N extends Attribute<N>> extends Field<A, N> {
    private final AttributeType<N> type;
    private final Map<Field<N, ?>, Field<A, ?>> members;

    Nested(Slot slot, AttributeType<N> type, Map<Field<N, ?>, Field<A, ?>> members) {
        super(slot);
        this.type = type;
        this.members = members;
    }

    /** A field of the nested attribute as one of the outer, with its bit in the outer one's component mask. */
    @SuppressWarnings("unchecked") // a field that has moved keeps the type of its value
    public <T> Field<A, T> field(Field<N, T> member) {
        Field<A, ?> moved = members.get(member);
        if (moved == null) {
            throw new IllegalArgumentException(member + " is not among the fields of " + type);
        }
        return (Field<A, T>) moved;
    }

    @Override
    N parse(String text) {
        return type.decode(slot.parseBlock(text));
    }

    @Override
    N read(byte[] bytes) {
        return type.decode(slot.readBlock(bytes));
    }

    @Override
    void write(byte[] bytes, N value) {
        slot.writeBlock(bytes, value.toPayload());
    }

    @Override
    String format(N value) {
        return value.toString();
    }

    @Override
    <B extends Attribute<B>> Field<B, N> movedTo(Slot place) {
        throw new AssertionError("a layout lists the members of a nested attribute, never the attribute");
    }
}
