package org.madrigal.console.ib.internal.counters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.wire.Field;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

/** Counters as perfquery prints them. Its text has some that the agent does not keep; the JSON has none of those. */
record CounterText(PmCapabilities capabilities, String where) {
    Answer of(PortCounters values) {
        PortCounters shown =
                capabilities.keepsBasic(Counter.XMIT_WAIT) ? values : values.with(PortCounters.XMIT_WAIT, 0);
        String heading = "Port counters: %s (CapMask: 0x%02X)".formatted(where, capabilities.mask());
        return answer(heading, Fields.of(shown), capabilities::keepsBasic);
    }

    Answer of(PortCountersExtended values) {
        List<Field<PortCountersExtended, ?>> shown =
                new ArrayList<>(List.of(PortCountersExtended.PORT_SELECT, PortCountersExtended.COUNTER_SELECT));
        counters()
                .filter(counter -> counter.isTraffic()
                        && (capabilities.keepsBasic(counter) || capabilities.keepsExtended(counter)))
                .forEach(counter -> shown.add(counter.extendedField()));
        if (capabilities.extendedErrors()) {
            shown.add(PortCountersExtended.COUNTER_SELECT2);
            counters().filter(counter -> !counter.isTraffic()).forEach(counter -> shown.add(counter.extendedField()));
        }
        String heading = "Port extended counters: %s (CapMask: 0x%02X CapMask2: 0x%07X)"
                .formatted(where, capabilities.mask(), capabilities.mask2());
        return answer(heading, Fields.of(values, shown, false), capabilities::keepsExtended);
    }

    private static Answer answer(String heading, Fields fields, Predicate<Counter> kept) {
        Map<String, Object> data = fields.data();
        counters().filter(kept.negate()).forEach(counter -> data.remove(counter.fieldName()));
        return new Answer(Answer.of(heading, fields).text(), data);
    }

    private static Stream<Counter> counters() {
        return Arrays.stream(Counter.values());
    }
}
