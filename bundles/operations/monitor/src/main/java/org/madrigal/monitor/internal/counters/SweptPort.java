package org.madrigal.monitor.internal.counters;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;

/**
 * A port in one sweep.
 *
 * @param linkKnown whether the link is known to be up or down
 */
public record SweptPort(Port port, @Nullable PortTotals totals, boolean isCurrent, boolean linkKnown)
        implements PortStatus {
    private static final List<Counter> ERRORS = Reading.COUNTERS.stream()
            .filter(counter -> !counter.isTraffic() && counter != Counter.XMIT_WAIT)
            .toList();

    @Override
    public State state() {
        if (Ports.isDown(port)) {
            return State.DOWN;
        }
        if (!linkKnown) {
            return State.UNSEEN;
        }
        if (Ports.isInactive(port) || port.peer().filter(Ports::isInactive).isPresent()) {
            return State.INACTIVE;
        }
        return isCurrent ? State.ACTIVE : State.SILENT;
    }

    @Override
    public Optional<Instant> sampled() {
        return totals == null ? Optional.empty() : Optional.of(totals.last().time());
    }

    @Override
    public OptionalLong total(Counter counter) {
        if (totals == null || !totals.last().keeps(counter)) {
            return OptionalLong.empty();
        }
        long total = totals.total(counter);
        boolean fits = !counter.countsWords() || Long.numberOfLeadingZeros(total) >= 2;
        return OptionalLong.of(fits ? total * unit(counter) : -1);
    }

    @Override
    public OptionalDouble amount(Counter counter) {
        return totals == null || !totals.last().keeps(counter)
                ? OptionalDouble.empty()
                : OptionalDouble.of(PortTotals.unsigned(totals.total(counter)) * unit(counter));
    }

    @Override
    public OptionalDouble rate(Counter counter) {
        return hasRates() && totals != null && totals.last().keeps(counter)
                ? OptionalDouble.of(growth(counter) / totals.seconds())
                : OptionalDouble.empty();
    }

    @Override
    public boolean saturated(Counter counter) {
        return totals != null && totals.last().isSaturated(counter);
    }

    @Override
    public OptionalDouble errorRate() {
        return hasRates() ? OptionalDouble.of(growth(ERRORS) / seconds()) : OptionalDouble.empty();
    }

    @Override
    public double capacity() {
        return port.width().lanes() * port.speed().dataGbps() * 1e9 / Byte.SIZE;
    }

    @Override
    public OptionalDouble load() {
        if (!hasRates() || capacity() == 0) {
            return OptionalDouble.empty();
        }
        double busier = Math.max(growth(Counter.XMIT_DATA), growth(Counter.RCV_DATA));
        return OptionalDouble.of(Math.min(1, busier / seconds() / capacity()));
    }

    public Duration watched() {
        return isCurrent && totals != null ? totals.watched() : Duration.ZERO;
    }

    boolean hasRates() {
        return seconds() > 0;
    }

    /** The time that {@link #growth} took. */
    double seconds() {
        return isCurrent && totals != null ? totals.seconds() : 0;
    }

    /** The counter's growth in this sweep. */
    double growth(Counter counter) {
        return isCurrent && totals != null ? totals.growth(counter) * unit(counter) : 0;
    }

    double growth(List<Counter> counters) {
        double sum = 0;
        for (Counter counter : counters) {
            sum += growth(counter);
        }
        return sum;
    }

    private static int unit(Counter counter) {
        return counter.countsWords() ? Integer.BYTES : 1;
    }
}
