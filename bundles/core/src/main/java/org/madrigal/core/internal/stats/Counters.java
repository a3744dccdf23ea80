package org.madrigal.core.internal.stats;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.madrigal.api.status.Traffic;
import org.madrigal.wire.MadClass;

/** The counts of a port. Its event loop writes them, and any thread takes a snapshot. */
public final class Counters {
    private static final int SIGNIFICANT_DIGITS = 2;

    /** A program can make up a class for each request, and any port answers it with status 0x000C. */
    private static final int TIMED_CLASSES = 256;

    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);
    private final Map<String, LongAdder> drops = new ConcurrentHashMap<>();
    private final Map<MadClass, Histogram> latencies = new HashMap<>();

    @SuppressWarnings("EnumOrdinal") // An index into an array that is never stored.
    public void count(Counter counter) {
        counts.setOpaque(counter.ordinal(), counts.getPlain(counter.ordinal()) + 1);
    }

    public void drop(Drop reason) {
        drop(label(reason));
    }

    public void drop(String reason) {
        drops.computeIfAbsent(reason, unused -> new LongAdder()).increment();
    }

    public synchronized void answeredAfter(MadClass madClass, long nanos) {
        Histogram latency = latencies.computeIfAbsent(
                madClass, unused -> latencies.size() < TIMED_CLASSES ? new Histogram(SIGNIFICANT_DIGITS) : null);
        if (latency != null) {
            latency.recordValue(nanos);
        }
    }

    public synchronized Traffic snapshot() {
        Map<String, Long> counted = new LinkedHashMap<>();
        for (Counter counter : Counter.values()) {
            counted.put(label(counter), counts.get(counted.size()));
        }
        Map<String, Long> dropped = new TreeMap<>();
        drops.forEach((reason, count) -> dropped.put(reason, count.sum()));
        Map<MadClass, Traffic.Latency> timed = new TreeMap<>(Comparator.comparing(MadClass::toString));
        latencies.forEach((madClass, histogram) -> timed.put(madClass, new Distribution(histogram.copy())));
        return new Snapshot(counted, dropped, timed);
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private record Snapshot(Map<String, Long> counters, Map<String, Long> drops, Map<MadClass, Latency> latencies)
            implements Traffic {}

    private record Distribution(Histogram nanos) implements Traffic.Latency {
        @Override
        public long count() {
            return nanos.getTotalCount();
        }

        @Override
        public Duration percentile(double percent) {
            return Duration.ofNanos(nanos.getValueAtPercentile(percent));
        }
    }
}
