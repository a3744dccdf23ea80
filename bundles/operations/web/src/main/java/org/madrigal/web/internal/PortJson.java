package org.madrigal.web.internal;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Sample;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;

/** A port's counters and recent samples. */
record PortJson(List<Total> counters, List<Rates> history) {
    static PortJson of(Port port, Snapshot sweep, List<Sample> history) {
        return new PortJson(
                sweep.status(port).stream().flatMap(Total::allOf).toList(),
                history.stream().map(Rates::of).toList());
    }

    record Rates(Instant time, double transmitBytes, double receiveBytes, double errors, double waitTicks) {
        static Rates of(Sample sample) {
            return new Rates(
                    sample.time(), sample.transmitBytes(), sample.receiveBytes(), sample.errors(), sample.waitTicks());
        }
    }

    /** The total is text, since many JSON readers round a number past 53 bits. */
    record Total(
            String name,
            boolean traffic,
            String total,
            @Nullable Double rate,
            boolean saturated) {
        static Stream<Total> allOf(PortStatus port) {
            return Arrays.stream(Counter.values())
                    .filter(counter -> port.total(counter).isPresent())
                    .map(counter -> new Total(
                            counter.fieldName(),
                            counter.isTraffic(),
                            Long.toUnsignedString(port.total(counter).orElseThrow()),
                            Values.number(port.rate(counter)),
                            port.saturated(counter)));
        }
    }
}
