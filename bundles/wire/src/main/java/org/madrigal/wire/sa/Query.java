package org.madrigal.wire.sa;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Header;
import org.madrigal.wire.LongField;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/**
 * A record with some of its fields named: naming a field sets its value and its bit in the component mask. Immutable.
 *
 * <pre>{@code
 * Query.of(NodeRecord.TYPE).where(NodeRecord.NODE_INFO.field(NodeInfo.NODE_TYPE), NodeType.SWITCH.code())
 * }</pre>
 */
public final class Query<A extends Attribute<A>> {
    private final A values;
    private final long mask;
    private final long modifier;
    private final long key;

    private Query(A values, long mask, long modifier, long key) {
        this.values = values;
        this.mask = mask;
        this.modifier = modifier;
        this.key = key;
    }

    /** Names no field, and so matches every record. */
    public static <A extends Attribute<A>> Query<A> of(AttributeType<A> type) {
        if (type.madClass().id() != MadClass.SA.id()) {
            throw new IllegalArgumentException(type + " belongs to class " + type.madClass() + ", not to the SA");
        }
        return new Query<>(type.zero(), 0, 0, 0);
    }

    /** What a request asks. Bytes that an RMPP request leaves out are 0. */
    public static <A extends Attribute<A>> Query<A> read(AttributeType<A> type, Mad request) {
        A values = type.decode(Payload.join(List.of(request.data(), type.zero().toPayload())));
        return new Query<>(
                values, request.get(Header.SA_COMPONENT_MASK), request.modifier(), request.get(Header.SA_KEY));
    }

    /** Names a field. Naming it again replaces its value. */
    public <T> Query<A> where(Field<A, T> field, T value) {
        return new Query<>(values.with(field, value), mask | field.componentMask(), modifier, key);
    }

    public Query<A> where(LongField<A> field, long value) {
        return this.<Long>where(field, Long.valueOf(value));
    }

    /** No longer names the field. */
    public Query<A> without(Field<A, ?> field) {
        return new Query<>(values, mask & ~field.componentMask(), modifier, key);
    }

    public Query<A> modifier(long attributeModifier) {
        return new Query<>(values, mask, attributeModifier, key);
    }

    /** The SM_Key, which makes the caller a trusted one. OpenSM ignores a request whose key is wrong. */
    public Query<A> key(long smKey) {
        return new Query<>(values, mask, modifier, smKey);
    }

    public long modifier() {
        return modifier;
    }

    public long key() {
        return key;
    }

    /** The value of a field, if the query names it. */
    public <T> Optional<T> get(Field<A, T> field) {
        return names(field) ? Optional.of(values.get(field)) : Optional.empty();
    }

    public boolean names(Field<A, ?> field) {
        return (mask & field.componentMask()) != 0;
    }

    /** The record as it is sent. */
    public A values() {
        return values;
    }

    /** Whether each named field has the same value in the record. A {@link Selector} gets no special meaning. */
    public boolean matches(A record) {
        return mask == 0
                || values.type().fields().stream()
                        .allMatch(field -> !names(field) || values.get(field).equals(record.get(field)));
    }

    /** One packet that asks this, with the key in it. */
    public Mad toMad(Method method) {
        return Mad.builder(MadClass.SA, method, values.type().id())
                .modifier(modifier)
                .set(Header.SA_KEY, key)
                .set(Header.SA_COMPONENT_MASK, mask)
                .data(values)
                .build();
    }

    /** The record's name and the named fields, but for keys. */
    @Override
    public String toString() {
        return values.type().fields().stream()
                .filter(field -> names(field) && !field.isKey())
                .map(field -> " " + field + "=" + field.text(values))
                .collect(Collectors.joining("", values.type().name(), ""));
    }
}
