package org.madrigal.console.ib.internal.stock;

import java.util.List;
import java.util.Locale;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.IntField;

/** A record as saquery prints it: a title, and under it labels that dots fill up to one width. */
public final class Dump {
    private final StringBuilder text = new StringBuilder();
    private final int width;

    public Dump(int width) {
        this.width = width;
    }

    public Dump(String title, int width) {
        this(width);
        text.append(title).append(" dump:\n");
    }

    /** Neighbouring fields, as the one number that they make on the wire. */
    public static <A extends Attribute<A>> long packed(A record, List<IntField<A>> fields) {
        long value = 0;
        for (IntField<A> field : fields) {
            value = value << field.width() | record.get(field);
        }
        return value;
    }

    public Dump line(String line) {
        text.append("\t\t").append(line).append('\n');
        return this;
    }

    public Dump show(String label, Object value) {
        return line(label + ".".repeat(width - label.length()) + value);
    }

    /** In upper-case hexadecimal. */
    public Dump hex(String label, long value) {
        return show(label, "0x" + Long.toHexString(value).toUpperCase(Locale.ROOT));
    }

    public Dump lowerHex(String label, long value) {
        return show(label, "0x" + Long.toHexString(value));
    }

    public Dump format(String label, String format, long value) {
        return show(label, Text.format(format, value));
    }

    public Dump append(String more) {
        text.append(more);
        return this;
    }

    public String text() {
        return text.toString();
    }
}
