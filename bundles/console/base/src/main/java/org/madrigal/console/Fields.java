package org.madrigal.console;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.Printable;

/** An attribute's fields as the stock tools print them, and as JSON has them. */
public final class Fields {
    /** What stands in the text for a key that is not shown. */
    public static final String HIDDEN = "<not displayed>";

    private static final int NAME_WIDTH = 32;

    private final Map<String, String> text = new LinkedHashMap<>();
    private final Map<String, Object> data = new LinkedHashMap<>();

    private Fields() {}

    /** All of them, but for the keys' values. */
    public static <A extends Attribute<A>> Fields of(A attribute) {
        return of(attribute, attribute.type().fields(), false);
    }

    /** Some of them. Showing keys is for the admin role, which an option named {@code --show_keys} asks for. */
    public static <A extends Attribute<A>> Fields of(A attribute, List<? extends Field<A, ?>> shown, boolean showKeys) {
        var fields = new Fields();
        for (Field<A, ?> field : shown) {
            if (field.isKey() && !showKeys) {
                fields.text.put(field.name(), HIDDEN);
            } else {
                fields.text.put(
                        field.name(),
                        field.text(attribute).lines().map(Fields::printable).collect(Collectors.joining("\n")));
                fields.data.put(field.name(), oneLine(field.plain(attribute)));
            }
        }
        return fields;
    }

    /** A field's own function may have made the text from the fabric's bytes. A capability mask's lines start with tabs. */
    private static String printable(String line) {
        String rest = line.stripLeading();
        String indent = line.substring(0, line.length() - rest.length());
        return indent.matches("\t*") ? indent + Printable.of(rest) : Printable.of(line);
    }

    /** A capability mask's text names each bit on a further line. */
    private static Object oneLine(Object value) {
        return value instanceof String lines ? lines.lines().findFirst().orElse("") : value;
    }

    /** For JSON: a copy that the caller may change. */
    public Map<String, Object> data() {
        return new LinkedHashMap<>(data);
    }

    /** A line for each field. */
    public String text() {
        return text.entrySet().stream()
                .map(field -> line(field.getKey(), field.getValue()))
                .collect(Collectors.joining());
    }

    /** A name, dots and a value. */
    public static String line(String name, String value) {
        return name + ":" + ".".repeat(Math.max(0, NAME_WIDTH - name.length())) + value + "\n";
    }
}
