package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.wire.pm.Counter;

/** Counts and clears one counter that no MAD touches, and holds the totals to what the manual promises. */
final class TotalsOracle {
    private static final Counter COUNTER = Counter.MULTICAST_XMIT_PACKETS;

    private final FabricControl control;
    private final Map<PortId, Long> counted = new HashMap<>();
    private final Map<PortId, Long> shown = new HashMap<>();

    /** What a port held at a clear that the monitor did not read both just before and just after. */
    private final Map<PortId, Long> mayBeLost = new HashMap<>();

    private final Map<PortId, Long> justCleared = new HashMap<>();
    private final Set<PortId> justRead = new HashSet<>();

    TotalsOracle(FabricControl control) {
        this.control = control;
    }

    /** The port receives as much, so that adapters differ in that too. */
    void count(PortId port, long more) {
        for (Counter counter : List.of(COUNTER, Counter.RCV_DATA)) {
            control.setCounter(
                    port.node(), port.number(), counter, control.counter(port.node(), port.number(), counter) + more);
        }
        counted.merge(port, more, Long::sum);
    }

    void clear(PortId port) {
        (justRead.contains(port) ? justCleared : mayBeLost)
                .merge(port, control.counter(port.node(), port.number(), COUNTER), Long::sum);
        List.of(COUNTER, Counter.RCV_DATA)
                .forEach(counter -> control.setCounter(port.node(), port.number(), counter, 0));
    }

    void verify(Snapshot sweep) {
        justRead.clear();
        for (PortStatus status : sweep.ports()) {
            PortId port = PortId.of(status.port());
            long total = status.total(COUNTER).orElseThrow();
            long all = counted.getOrDefault(port, 0L);
            long least = shown.getOrDefault(port, 0L);
            if (status.isCurrent()) {
                justRead.add(port);
                justCleared.remove(port);
                least = Math.max(least, all - mayBeLost.getOrDefault(port, 0L));
            }
            assertThat(total).as("the total of %s", status.port()).isBetween(least, all);
            shown.put(port, total);
        }
        justCleared.forEach((port, held) -> mayBeLost.merge(port, held, Long::sum));
        justCleared.clear();
    }
}
