package org.madrigal.settings.internal.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.felix.metatype.AD;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.setting.ValueCheck;
import org.madrigal.settings.internal.file.SettingsFile;
import org.osgi.service.metatype.AttributeDefinition;

/**
 * The values that a setting takes.
 *
 * @param expected what completes "KEY must be ..."
 * @param reader gives a value as Declarative Services must see it to read it rightly, or nothing for a bad one
 */
record Syntax(String expected, Function<String, Optional<String>> reader) {
    private static final List<String> TRUE = List.of("true", "yes", "on", "1");
    private static final List<String> FALSE = List.of("false", "no", "off", "0");

    static Syntax of(ValueCheck check) {
        return accepting(check.expected(), check::accepts);
    }

    static Syntax of(AD attribute) {
        String[] options = attribute.getOptionValues();
        if (options != null && options.length > 0) {
            return oneOf(List.of(options));
        }
        return switch (attribute.getType()) {
            case AttributeDefinition.BOOLEAN -> new Syntax("true or false", Syntax::truth);
            case AttributeDefinition.BYTE -> whole(attribute, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case AttributeDefinition.SHORT -> whole(attribute, Short.MIN_VALUE, Short.MAX_VALUE);
            case AttributeDefinition.INTEGER -> whole(attribute, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case AttributeDefinition.LONG -> whole(attribute, Long.MIN_VALUE, Long.MAX_VALUE);
            case AttributeDefinition.FLOAT, AttributeDefinition.DOUBLE -> decimal(attribute);
            case AttributeDefinition.CHARACTER -> accepting("one character", text -> text.length() == 1);
            default -> text(attribute);
        };
    }

    /** A comment or quotes are dropped only from a value that is bad with them, so free text keeps both. */
    Optional<String> read(String typed) {
        String text = typed.strip();
        String uncommented = SettingsFile.uncommented(text);
        String unquoted = SettingsFile.unquoted(uncommented);
        return reader.apply(text).or(() -> reader.apply(uncommented)).or(() -> reader.apply(unquoted));
    }

    private static Syntax accepting(String expected, Predicate<String> test) {
        return new Syntax(expected, text -> Optional.of(text).filter(test));
    }

    private static Syntax oneOf(List<String> options) {
        return new Syntax(
                "one of " + String.join(", ", options),
                text -> options.contains(text)
                        ? Optional.of(text)
                        : options.stream().filter(text::equalsIgnoreCase).findFirst());
    }

    private static Optional<String> truth(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return TRUE.contains(word) || FALSE.contains(word)
                ? Optional.of(Boolean.toString(TRUE.contains(word)))
                : Optional.empty();
    }

    private static Syntax whole(AD attribute, long least, long most) {
        var range = new Range(
                bound(attribute.getMin()).or(() -> Optional.of(BigDecimal.valueOf(least))),
                bound(attribute.getMax()).or(() -> Optional.of(BigDecimal.valueOf(most))));
        return accepting(
                "a whole number" + range,
                text -> text.matches("[+-]?\\d{1,40}") && range.holds(new BigDecimal(new BigInteger(text))));
    }

    /** Java would read 1d as 1, where a day was meant, and would take NaN. */
    private static Syntax decimal(AD attribute) {
        Range range = Range.of(attribute);
        return accepting(
                "a number" + range + ", with a point before any decimals",
                text -> bound(text)
                        .filter(number -> range.holds(number) && Double.isFinite(Double.parseDouble(text)))
                        .isPresent());
    }

    /** The bounds of a text are those of its length. */
    private static Syntax text(AD attribute) {
        Range range = Range.of(attribute);
        return accepting("text with a length" + range, text -> range.holds(BigDecimal.valueOf(text.length())));
    }

    private static Optional<BigDecimal> bound(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(number -> number.matches("[+-]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][+-]?\\d{1,3})?"))
                .map(BigDecimal::new);
    }

    private record Range(Optional<BigDecimal> least, Optional<BigDecimal> most) {
        static Range of(AD attribute) {
            return new Range(bound(attribute.getMin()), bound(attribute.getMax()));
        }

        boolean holds(BigDecimal number) {
            return number.compareTo(least.orElse(number)) >= 0 && number.compareTo(most.orElse(number)) <= 0;
        }

        @Override
        public String toString() {
            return least.map(bound -> " from " + bound.toPlainString()).orElse("")
                    + most.map(bound -> (least.isPresent() ? " to " : " up to ") + bound.toPlainString())
                            .orElse("");
        }
    }
}
