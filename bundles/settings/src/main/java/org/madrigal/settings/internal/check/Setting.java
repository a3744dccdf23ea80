package org.madrigal.settings.internal.check;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One key of a description.
 *
 * @param required whether it must be given, since it has no default
 * @param secret whether it is a password or a key, which no message may quote
 * @param several whether it takes a list of values
 */
record Setting(String key, Syntax syntax, boolean required, boolean guardsAccess, boolean secret, boolean several) {
    /** Anything longer, or with other characters, could be a neighbouring line's secret. */
    private static final String QUOTABLE = "[\\w.,/+ -]{1,14}";

    /** Whether the component must not run without the value that the operator meant to give. */
    boolean isEssential() {
        return required || guardsAccess || secret;
    }

    /** Whether a line with an unknown key was probably meant to give this secret or guard. */
    boolean isMeantBy(String unknownKey, Object value) {
        if (guardsAccess) {
            // A word before the key, as in "export KEY=VALUE", is read as the key.
            return Spelling.resembles(unknownKey, key)
                    || Spelling.hasWordOf(unknownKey, key)
                    || value.toString().startsWith(key);
        }
        return secret && Spelling.isClose(unknownKey, key);
    }

    /** The value to hand to the component, or nothing if it is bad. One that has a type already keeps it. */
    Optional<Object> read(Object value) {
        if (value instanceof String text) {
            return syntax.read(text).map(Object.class::cast);
        }
        List<?> elements = elementsOf(value);
        boolean good = (several || elements.size() == 1)
                && elements.stream().map(String::valueOf).allMatch(this::isExact);
        return good ? Optional.of(value) : Optional.empty();
    }

    String complaint(Object value) {
        String text = value.toString().strip();
        String found = text.isEmpty() ? ", not empty" : "";
        if (!secret && text.matches(QUOTABLE)) {
            found = ", not \"" + text + "\"";
        }
        return key + " must be " + syntax.expected() + found;
    }

    private boolean isExact(String text) {
        return syntax.read(text).filter(text::equals).isPresent();
    }

    private static List<?> elementsOf(Object value) {
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        return value instanceof Collection<?> collection ? List.copyOf(collection) : List.of(value);
    }
}
