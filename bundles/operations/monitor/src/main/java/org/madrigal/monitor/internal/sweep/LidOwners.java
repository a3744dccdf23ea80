package org.madrigal.monitor.internal.sweep;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.internal.counters.CounterTotals;
import org.madrigal.monitor.internal.counters.NodeCounterRead;
import org.madrigal.monitor.internal.counters.PortTotals;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.pm.Counter;

/**
 * A performance agent does not say who it is, so counters read at a LID may be those of a node that has since been given it. This
 * class chooses the readings that one SMP must confirm. Asking every adapter would make a sweep a sixth longer.
 */
final class LidOwners {
    private static final long NOT_READ = -1;

    private LidOwners() {}

    /** The words that an adapter had received at the last reading, and at this one. */
    private record Growth(long from, long to) {}

    /**
     * If LIDs are exchanged and no counter falls, then the adapter that had received least now shows a count that has passed what
     * another had. So an adapter is in doubt only if a counter fell, or if that is so. With shards the others' counts are unknown.
     */
    static List<NodeCounterRead> inDoubt(
            List<NodeCounterRead> reads, Topology topology, CounterTotals totals, boolean sharded) {
        Map<Port, Growth> adapters = new HashMap<>();
        Ports.endPorts(topology).filter(port -> !port.node().isSwitch()).forEach(port -> {
            PortTotals before = totals.get(port);
            if (before != null) {
                adapters.put(port, new Growth(before.last().value(Counter.RCV_DATA), NOT_READ));
            }
        });
        reads.forEach(read -> read.results()
                .forEach(result -> adapters.computeIfPresent(
                        result.port(),
                        (port, last) -> new Growth(last.from(), result.reading().value(Counter.RCV_DATA)))));
        NavigableSet<Growth> all =
                new TreeSet<>(Comparator.comparingLong(Growth::from).thenComparingLong(Growth::to));
        all.addAll(adapters.values());
        return reads.stream()
                .filter(read -> !read.results().isEmpty())
                .filter(read -> sharded
                        || read.endPort().node().isSwitch()
                        || fell(read, totals)
                        || passesAnother(adapters.get(read.endPort()), all))
                .toList();
    }

    private static boolean fell(NodeCounterRead read, CounterTotals totals) {
        return read.results().stream().anyMatch(result -> {
            PortTotals before = totals.get(result.port());
            return before != null && before.fellTo(result.reading());
        });
    }

    /** Adapters with the very same counts are one entry: to take one for the other changes nothing. */
    private static boolean passesAnother(@Nullable Growth own, NavigableSet<Growth> all) {
        if (own == null) {
            return false;
        }
        Growth lower = all.lower(own);
        Growth higher = all.higher(own);
        return (lower != null && lower.from() == own.from()) || (higher != null && higher.from() <= own.to());
    }
}
