package org.madrigal.monitor.internal.counters;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.madrigal.wire.pm.Counter;

/** A port's last reading, with what its counters held before they were cleared. It is immutable. */
public final class PortTotals {
    private static final long[] NOTHING = new long[Reading.COUNTERS.size()];
    private static final float[] NO_GROWTH = new float[Reading.COUNTERS.size()];

    private final Reading last;
    private final long[] carried;
    private final float[] growth;
    private final double seconds;

    private final Watch watch;

    /** A run of sweeps that have all read the port: when it began, and the number of its last. */
    record Watch(Instant since, long lastSweep) {}

    private PortTotals(Reading last, long[] carried, float[] growth, double seconds, Watch watch) {
        this.watch = watch;
        this.last = last;
        this.carried = carried;
        this.growth = growth;
        this.seconds = seconds;
    }

    static PortTotals first(Reading reading, long sweep) {
        return new PortTotals(reading, NOTHING, NO_GROWTH, 0, new Watch(reading.time(), sweep));
    }

    static PortTotals restored(Reading reading, long[] carried) {
        return new PortTotals(
                reading,
                Arrays.equals(carried, NOTHING) ? NOTHING : carried,
                NO_GROWTH,
                0,
                new Watch(reading.time(), -1));
    }

    /** Counters stop at their maximum and never wrap, so one that fell was cleared and has counted up from 0. */
    public PortTotals then(Reading next, long sweep) {
        long[] kept = fellTo(next) ? carried.clone() : carried;
        var grown = new float[growth.length];
        for (Counter counter : Reading.COUNTERS) {
            int at = Reading.index(counter);
            if (fell(counter, next)) {
                kept[at] = plus(kept[at], last.value(counter));
                grown[at] = (float) unsigned(next.value(counter));
            } else if (last.keeps(counter)) {
                grown[at] = (float) unsigned(next.value(counter) - last.value(counter));
            }
        }
        return new PortTotals(
                next,
                kept,
                grown,
                Duration.between(last.time(), next.time()).toNanos() / 1e9,
                new Watch(watch.lastSweep() == sweep - 1 ? watch.since() : next.time(), sweep));
    }

    /** After the monitor itself has cleared a counter that held this value. */
    PortTotals cleared(Counter counter, long value) {
        int at = Reading.index(counter);
        long[] kept = carried.clone();
        long[] values = last.values().clone();
        kept[at] = plus(kept[at], Long.compareUnsigned(value, values[at]) < 0 ? plus(value, values[at]) : value);
        values[at] = 0;
        return new PortTotals(
                new Reading(last.time(), values, last.kept(), last.saturated()), kept, growth, seconds, watch);
    }

    public boolean fellTo(Reading next) {
        for (Counter counter : Reading.COUNTERS) {
            if (fell(counter, next)) {
                return true;
            }
        }
        return false;
    }

    public boolean differsIn(Counter counter, Reading next) {
        return last.value(counter) != next.value(counter);
    }

    public Reading last() {
        return last;
    }

    long carried(Counter counter) {
        return carried[Reading.index(counter)];
    }

    /** Unsigned, in the unit of the wire. */
    public long total(Counter counter) {
        return plus(carried(counter), last.value(counter));
    }

    /** Since the reading before, in the unit of the wire. */
    double growth(Counter counter) {
        return growth[Reading.index(counter)];
    }

    /** The time since the reading before; not above 0 if there was none, or the clock was set back. */
    double seconds() {
        return seconds;
    }

    /** How long every sweep had read the port, at the last reading. */
    public Duration watched() {
        return Duration.between(watch.since(), last.time());
    }

    static double unsigned(long value) {
        return value >= 0 ? (double) value : 2.0 * (double) (value >>> 1 | (value & 1));
    }

    private boolean fell(Counter counter, Reading next) {
        return Long.compareUnsigned(next.value(counter), last.value(counter)) < 0;
    }

    private static long plus(long some, long more) {
        return Long.compareUnsigned(some + more, some) < 0 ? -1 : some + more;
    }
}
