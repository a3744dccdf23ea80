package org.madrigal.monitor.internal.counters;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.LongField;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

/**
 * A port's counters at one time. Masks have a bit for each counter's {@link #index}.
 *
 * @param values unsigned, in the units of the wire
 */
@SuppressWarnings("ArrayRecordComponent") // There is one for each port, and none is compared or changed.
public record Reading(Instant time, long[] values, int kept, int saturated) {
    static final List<Counter> COUNTERS = Stream.of(Counter.values())
            .sorted(Comparator.comparingInt(Reading::index))
            .toList();

    /** The counter's place in PortCountersExtended. State files depend on it, and no later release can change it. */
    static int index(Counter counter) {
        int selectBit = Integer.numberOfTrailingZeros(counter.extendedSelect());
        return counter.isTraffic() ? selectBit : selectBit - Byte.SIZE;
    }

    static int bit(Counter counter) {
        return 1 << index(counter);
    }

    /** Takes each counter from the widest field that the agent keeps it in. */
    static Reading of(
            Instant time, PmCapabilities can, @Nullable PortCounters basic, @Nullable PortCountersExtended extended) {
        var values = new long[COUNTERS.size()];
        int kept = 0;
        int saturated = 0;
        for (Counter counter : COUNTERS) {
            long value;
            long max;
            if (extended != null && can.keepsExtended(counter)) {
                value = extended.get(counter.extendedField());
                max = counter.extendedField().max();
            } else if (basic != null && can.keepsBasic(counter)) {
                LongField<PortCounters> field = counter.basicField().orElseThrow();
                value = basic.get(field);
                max = field.max();
            } else {
                continue;
            }
            values[index(counter)] = value;
            kept |= bit(counter);
            saturated |= value == max ? bit(counter) : 0;
        }
        return new Reading(time, values, kept, saturated);
    }

    public long value(Counter counter) {
        return values[index(counter)];
    }

    public boolean isSaturated(Counter counter) {
        return (saturated & bit(counter)) != 0;
    }

    boolean keeps(Counter counter) {
        return (kept & bit(counter)) != 0;
    }
}
