package org.madrigal.client.pm.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.madrigal.client.pm.Reading;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.IntField;
import org.madrigal.wire.LongField;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

/** What differs between PortCounters and PortCountersExtended, so that the rest is written once for both. */
record CounterAttribute<A extends Attribute<A>>(
        IntField<A> portSelect,
        IntFunction<A> ofPort,
        BiFunction<Integer, Integer, A> clearing,
        Function<Counter, Optional<LongField<A>>> field) {
    static final CounterAttribute<PortCounters> BASIC = new CounterAttribute<>(
            PortCounters.PORT_SELECT, PortCounters::ofPort, PortCounters::clearing, Counter::basicField);
    static final CounterAttribute<PortCountersExtended> EXTENDED = new CounterAttribute<>(
            PortCountersExtended.PORT_SELECT,
            PortCountersExtended::ofPort,
            PortCountersExtended::clearing,
            counter -> Optional.of(counter.extendedField()));

    A sum(List<A> ports) {
        return ports.stream()
                .reduce(this::add)
                .orElseThrow(() -> new IllegalArgumentException("there is no port to read"));
    }

    private A add(A some, A more) {
        Attribute.Builder<A> sum = more.toBuilder();
        for (Counter counter : Counter.values()) {
            field.apply(counter).ifPresent(at -> {
                boolean fits = Long.compareUnsigned(more.get(at), at.max() - some.get(at)) <= 0;
                sum.set(at, fits ? some.get(at) + more.get(at) : at.max());
            });
        }
        return sum.build();
    }

    Map<Counter, Reading> readings(A values, Predicate<Counter> kept) {
        Map<Counter, Reading> readings = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            field.apply(counter)
                    .filter(at -> kept.test(counter))
                    .ifPresent(at ->
                            readings.put(counter, new Reading(counter, values.get(at), values.get(at) == at.max())));
        }
        return readings;
    }
}
