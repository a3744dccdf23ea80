package org.madrigal.console.ib.internal.stock;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;

/** An attribute's fields as the stock tools print them, and as JSON has them. */
public final class Fields {
    private static final int NAME_WIDTH = 32;

    private final Map<String, String> text = new LinkedHashMap<>();
    private final Map<String, Object> data = new LinkedHashMap<>();

    private Fields() {}

    /** All of them, but for the keys' values. */
    public static <A extends Attribute<A>> Fields of(A attribute) {
        return of(attribute, attribute.type().fields(), false);
    }

    public static <A extends Attribute<A>> Fields of(A attribute, List<? extends Field<A, ?>> shown, boolean showKeys) {
        var fields = new Fields();
        for (Field<A, ?> field : shown) {
            if (field.isKey() && !showKeys) {
                fields.text.put(field.name(), Dump.HIDDEN);
            } else {
                fields.text.put(field.name(), field.text(attribute));
                fields.data.put(field.name(), oneLine(field.plain(attribute)));
            }
        }
        return fields;
    }

    /** A capability mask's text names each bit on a further line. */
    private static Object oneLine(Object value) {
        return value instanceof String lines ? lines.lines().findFirst().orElse("") : value;
    }

    /** A copy that the caller may change. */
    public Map<String, Object> data() {
        return new LinkedHashMap<>(data);
    }

    /** A line for each field. */
    public String text() {
        return text.entrySet().stream()
                .map(field -> line(field.getKey(), field.getValue()))
                .collect(Collectors.joining());
    }

    public static String line(String name, String value) {
        return name + ":" + ".".repeat(Math.max(0, NAME_WIDTH - name.length())) + value + "\n";
    }
}
