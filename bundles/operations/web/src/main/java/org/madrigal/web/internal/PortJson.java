package org.madrigal.web.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Sample;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;

/** A port's counters and recent samples. */
record PortJson(
        List<Total> counters, List<Rates> history, @Nullable Instant sampled, boolean current) {
    static PortJson of(Port port, Snapshot sweep, Subnet subnet) {
        Optional<PortStatus> status = sweep.status(port);
        return new PortJson(
                status.stream().flatMap(Total::allOf).toList(),
                history(port, sweep, subnet),
                status.flatMap(PortStatus::sampled).orElse(null),
                status.filter(PortStatus::isCurrent).isPresent());
    }

    private static List<Rates> history(Port port, Snapshot sweep, Subnet subnet) {
        List<Sample> samples = samples(port, subnet);
        // The monitor does not list its sweeps, but a port that answers has a sample of each.
        Stream<Sample> ofAnotherPort = sweep.ports().stream()
                .filter(status -> status.isCurrent() && !status.port().equals(port))
                .limit(1)
                .flatMap(status -> samples(status.port(), subnet).stream());
        var gaps = new Gaps(
                Stream.concat(samples.stream(), ofAnotherPort).map(Sample::time).toList());
        List<Rates> history = new ArrayList<>();
        Instant previous = null;
        for (Sample sample : samples) {
            history.add(Rates.of(sample, previous != null && gaps.between(previous, sample.time())));
            previous = sample.time();
        }
        return history;
    }

    private static List<Sample> samples(Port port, Subnet subnet) {
        return subnet.history(port.node().guid(), port.number());
    }

    record Rates(
            Instant time,
            double transmitBytes,
            double receiveBytes,
            double errors,
            double waitTicks,
            boolean gapBefore) {
        static Rates of(Sample sample, boolean gapBefore) {
            return new Rates(
                    sample.time(),
                    sample.transmitBytes(),
                    sample.receiveBytes(),
                    sample.errors(),
                    sample.waitTicks(),
                    gapBefore);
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
