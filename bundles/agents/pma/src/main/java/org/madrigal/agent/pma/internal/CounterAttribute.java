package org.madrigal.agent.pma.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.LongField;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

/**
 * PortCounters or PortCountersExtended: two views of the same counters.
 *
 * @param selectMask reads the bits that say what a Set clears
 * @param counters the counter of each slot
 */
record CounterAttribute<A extends Attribute<A>>(
        AttributeType<A> type,
        IntField<A> portSelect,
        ToIntFunction<A> selectMask,
        List<Slot<A>> slots,
        List<Counter> counters) {

    static final CounterAttribute<PortCounters> BASIC = new CounterAttribute<>(
            PortCounters.TYPE,
            PortCounters.PORT_SELECT,
            PortCounters::selectMask,
            Arrays.stream(Counter.values())
                    .flatMap(counter ->
                            counter
                                    .basicField()
                                    .map(field -> new Slot<>(counter, field, counter.basicSelect()))
                                    .stream())
                    .toList());

    static final CounterAttribute<PortCountersExtended> EXTENDED = new CounterAttribute<>(
            PortCountersExtended.TYPE,
            PortCountersExtended.PORT_SELECT,
            PortCountersExtended::selectMask,
            Arrays.stream(Counter.values())
                    .map(counter -> new Slot<>(counter, counter.extendedField(), counter.extendedSelect()))
                    .toList());

    /** Where a counter is shown, and its bit in the select mask. */
    record Slot<A extends Attribute<A>>(Counter counter, LongField<A> field, int select) {}

    private CounterAttribute(
            AttributeType<A> type, IntField<A> portSelect, ToIntFunction<A> selectMask, List<Slot<A>> slots) {
        this(
                type,
                portSelect,
                selectMask,
                slots,
                slots.stream().map(Slot::counter).toList());
    }

    /** The request with every counter filled in. A counter stops at its field's maximum. */
    A read(A request, SelectedPorts ports) {
        Attribute.Builder<A> response = request.toBuilder();
        long[] values = ports.read(counters);
        for (int i = 0; i < values.length; i++) {
            LongField<A> field = slots.get(i).field();
            // Most counters are 0, and so is the request's field. Reading a field costs less than writing it.
            if (values[i] != 0 || request.get(field) != 0) {
                response.set(field, Long.compareUnsigned(values[i], field.max()) < 0 ? values[i] : field.max());
            }
        }
        return response.build();
    }

    void clear(A request, SelectedPorts ports) {
        int mask = selectMask.applyAsInt(request);
        for (Slot<A> slot : slots) {
            if ((mask & slot.select()) != 0) {
                ports.clear(slot.counter());
            }
        }
    }
}
