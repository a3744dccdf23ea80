package org.madrigal.console.cc.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.console.Fields;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Nested;

/** Gathers ibccquery's text, and the same for JSON. */
final class StockText {
    private final boolean showKeys;
    private final StringBuilder text;
    private final Map<String, Object> data = new LinkedHashMap<>();
    private final List<Map<String, Object>> entries = new ArrayList<>();

    StockText(String heading, boolean showKeys) {
        this.showKeys = showKeys;
        text = new StringBuilder("# " + heading + "\n");
    }

    /** The attribute's own fields, without those of its entries. */
    <A extends Attribute<A>> StockText add(A value) {
        for (Field<A, ?> field : value.type().fields()) {
            if (!field.name().contains(".")) {
                add(value, field);
            }
        }
        return this;
    }

    StockText blankLine() {
        text.append('\n');
        return this;
    }

    /** Each under its index, which has this label. */
    <A extends Attribute<A>> StockText addNumbered(String label, List<A> values) {
        for (int index = 0; index < values.size(); index++) {
            text.append(Fields.line(label, Integer.toString(index)));
            addEntry(Map.of(label, index), values.get(index));
        }
        return this;
    }

    /** Leaves out those that are not in use. */
    <A extends Attribute<A>, E extends Attribute<E>> StockText addEvents(A log, List<Nested<A, E>> events) {
        for (Nested<A, E> place : events) {
            E event = log.get(place);
            if (!event.equals(event.type().zero())) {
                addEntry(Map.of(), event);
            }
        }
        return this;
    }

    String text() {
        return text.toString();
    }

    Map<String, Object> data() {
        Map<String, Object> all = new LinkedHashMap<>(data);
        if (!entries.isEmpty()) {
            all.put("entries", entries);
        }
        return all;
    }

    private <A extends Attribute<A>, T> void add(A value, Field<A, T> field) {
        // A key of 0 is no secret: it says that there is none.
        boolean isZero = value.get(field).equals(value.type().zero().get(field));
        Fields one = Fields.of(value, List.of(field), showKeys || isZero);
        data.putAll(one.data());
        if (value.get(field) instanceof Gid gid) {
            text.append(Fields.line(field.name(), "%016x%016x".formatted(gid.prefix(), gid.interfaceId())));
        } else if (field.equals(ClassPortInfo.RESPONSE_TIME)) {
            // Unlike saquery, whose names the field has.
            text.append(Fields.line("RespTimeVal", value.get(field).toString()));
        } else {
            text.append(one.text());
        }
    }

    private <A extends Attribute<A>> void addEntry(Map<String, Object> index, A value) {
        Fields fields = Fields.of(value);
        text.append(fields.text()).append('\n');
        Map<String, Object> entry = new LinkedHashMap<>(index);
        entry.putAll(fields.data());
        entries.add(entry);
    }
}
