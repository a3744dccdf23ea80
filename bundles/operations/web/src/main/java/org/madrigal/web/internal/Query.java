package org.madrigal.web.internal;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The parameters of a request. Of several with one name, the first counts. */
record Query(Map<String, String[]> parameters) {
    Optional<String> text(String name) {
        return Optional.ofNullable(parameters.get(name)).map(values -> values[0]);
    }

    /** The parser refuses a bad value with an {@link IllegalArgumentException}. */
    <T> Optional<T> parse(String name, Function<String, T> parser) throws Refusal {
        try {
            return text(name).map(parser);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(name + ": " + e.getMessage());
        }
    }
}
