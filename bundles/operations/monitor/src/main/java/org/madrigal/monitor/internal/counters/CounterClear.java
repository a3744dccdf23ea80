package org.madrigal.monitor.internal.counters;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;

/**
 * Clears those of a port's narrow counters that are three quarters full. It reads them once more just before, so that
 * only what happens between two requests is lost. A counter that is also kept in 64 bits is never selected, since some
 * hardware has one register for both.
 */
public final class CounterClear implements RequestSequence {
    private final Port port;
    private final List<Counter> counters;
    private @Nullable Step<?> step;
    private @Nullable PortCounters cleared;

    private CounterClear(Port port, List<Counter> counters) {
        this.port = port;
        this.counters = counters;
        step = new Step<>(Request.get(PortCounters.ofPort(port.number())).to(port.lid()), this::clear, failure -> {});
    }

    static Optional<CounterClear> ifDue(NodeCounterRead.Result result, PmCapabilities can) {
        List<Counter> full = Reading.COUNTERS.stream()
                .filter(counter -> can.keepsBasic(counter) && !can.keepsExtended(counter))
                .filter(counter -> 4 * result.reading().value(counter)
                        >= 3 * counter.basicField().orElseThrow().max())
                .toList();
        return full.isEmpty() ? Optional.empty() : Optional.of(new CounterClear(result.port(), full));
    }

    @Override
    public @Nullable Step<?> next() {
        Step<?> next = step;
        step = null;
        return next;
    }

    /** If the Set went unanswered, the next reading shows whether it was carried out. */
    public void enterIn(CounterTotals counterTotals) {
        PortTotals totals = counterTotals.get(port);
        if (cleared != null && totals != null) {
            for (Counter counter : counters) {
                totals =
                        totals.cleared(counter, cleared.get(counter.basicField().orElseThrow()));
            }
            counterTotals.put(port, totals);
        }
    }

    private void clear(PortCounters before) {
        int mask = counters.stream().mapToInt(Counter::basicSelect).sum();
        step = new Step<>(
                Request.set(PortCounters.clearing(port.number(), mask)).to(port.lid()),
                after -> cleared = before,
                failure -> {});
    }
}
