package org.madrigal.console.mad.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Field;
import org.madrigal.wire.Unsigned;

/**
 * The words after the node: {@code [CLASS] ATTRIBUTE [MODIFIER] [FIELD=VALUE...]}.
 *
 * @param format null if the class was left out
 * @param values each named field's text, which may be a key
 */
record AttributeWords(
        @Nullable ClassFormat format, String attribute, long modifier, List<Map.Entry<String, String>> values) {
    static AttributeWords parse(List<String> words, Catalog catalog) {
        Deque<String> plain = new ArrayDeque<>();
        List<Map.Entry<String, String>> values = new ArrayList<>();
        for (String word : words) {
            String[] parts = word.split("=", 2);
            if (parts.length == 2) {
                values.add(Map.entry(parts[0], parts[1]));
            } else {
                plain.add(word);
            }
        }
        boolean hasClass = !plain.isEmpty()
                && catalog.isClass(plain.element())
                && (plain.size() > 1 || Catalog.isNumber(plain.element()));
        ClassFormat format = hasClass ? catalog.format(plain.remove()) : null;
        if (plain.isEmpty() || plain.size() > 2) {
            throw new CommandFailure(
                    "expected [CLASS] ATTRIBUTE [MODIFIER] and then FIELD=VALUE, with no space around the =");
        }
        String attribute = plain.remove();
        return new AttributeWords(
                format, attribute, plain.isEmpty() ? 0 : Unsigned.parse("the modifier", plain.remove()), values);
    }

    /** The value with the named fields set. */
    <A extends Attribute<A>> A applyTo(A start, Predicate<Field<A, ?>> wanted) {
        A value = start;
        Set<Field<A, ?>> named = new HashSet<>();
        for (Map.Entry<String, String> given : values) {
            Field<A, ?> field = Catalog.field(start.type(), given.getKey());
            if (!named.add(field)) {
                throw new CommandFailure(field + " is given twice");
            }
            A changed = field.parse(value, given.getValue());
            value = wanted.test(field) ? changed : value;
        }
        return value;
    }

    /** What a Get carries: the named fields may select what is read, as PortSelect does. Keys stay out of it. */
    <A extends Attribute<A>> A selector(AttributeType<A> type) {
        return applyTo(type.zero(), field -> !field.isKey());
    }
}
