package org.madrigal.checks.structure.internal.shape;

import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What most of a group have. */
public final class Votes {
    private Votes() {}

    /** A value, and how many have it. */
    public record Usual<T>(T value, long count) {}

    /** The commonest value, and of several such the greatest. */
    public static <T> Optional<Usual<T>> usual(Stream<T> values, Comparator<? super T> order) {
        return values.collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .map(entry -> new Usual<>(entry.getKey(), entry.getValue()))
                .max(Comparator.<Usual<T>>comparingLong(Usual::count).thenComparing(Usual::value, order));
    }

    public static <T extends Comparable<T>> Optional<Usual<T>> usual(Stream<T> values) {
        return usual(values, Comparator.<T>naturalOrder());
    }
}
