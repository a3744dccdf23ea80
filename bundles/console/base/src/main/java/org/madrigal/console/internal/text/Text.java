package org.madrigal.console.internal.text;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Printable;

/** Text for a terminal. */
public final class Text {

    private Text() {}

    /** The same digits in every locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency at run time.
    public static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** Data that is UTF-8, up to the first NUL. It is not yet {@link Printable}. */
    public static String of(Payload data) {
        return new String(data.toByteArray(), StandardCharsets.UTF_8).split("\0", 2)[0];
    }

    /** A constant as JSON and the console spell it. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
