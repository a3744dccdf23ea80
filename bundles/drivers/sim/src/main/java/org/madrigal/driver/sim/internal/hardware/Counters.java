package org.madrigal.driver.sim.internal.hardware;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.pm.Counter;

/**
 * The counters of one port. A passing packet only adds to the totals in {@link Wiring}, and a counter is computed from
 * those totals when it is read.
 */
public final class Counters {
    private final DoubleSupplier seconds;
    private final Wiring wiring;
    private final int id;
    private boolean linkIsUp = true;

    /** The counters that have been set or have counted an error. Null until there is one, to save memory. */
    private @Nullable Map<Counter, Setting> settings;

    /**
     * A counter's value at some time, and the rate at which it has risen since.
     *
     * @param carried the total of real packets or words at that time
     */
    private record Setting(long value, long carried, double time, CounterRate rate, boolean rising) {}

    /** Where a counter or a copy of it started from 0, in all that it has counted. Null until one is cleared. */
    private @Nullable Map<Register, Long> clearedAt;

    /** The counter itself has the empty name. */
    private record Register(Counter counter, String copy) {}

    Counters(DoubleSupplier seconds, Wiring wiring, int id) {
        this.seconds = seconds;
        this.wiring = wiring;
        this.id = id;
    }

    public long read(Counter counter) {
        Setting setting = setting(counter);
        if (setting == null) {
            return carried(counter);
        }
        long rise = carried(counter) - setting.carried();
        if (setting.rising()) {
            rise += setting.rate().between(setting.time(), seconds.getAsDouble());
        }
        return plus(setting.value(), rise);
    }

    public void set(Counter counter, long value) {
        restart(counter, value, rate(counter));
    }

    /** Leaves the counter's copies counting on. */
    public void clear(Counter counter) {
        if (counter.isTraffic() || counter == Counter.XMIT_WAIT) {
            clearCopy(counter, "");
        }
        set(counter, 0);
    }

    public long readCopy(Counter counter, String copy) {
        long all = counted(counter);
        long start = clearedAt(counter, copy);
        return Long.compareUnsigned(all, start) < 0 ? 0 : all - start;
    }

    public void clearCopy(Counter counter, String copy) {
        long all = counted(counter);
        if (clearedAt == null) {
            clearedAt = new HashMap<>();
        }
        clearedAt.put(new Register(counter, copy), all);
    }

    public void increment(Counter counter) {
        set(counter, plus(read(counter), 1));
    }

    public void raise(Counter counter, CounterRate rate) {
        restart(counter, read(counter), rate);
    }

    /** Counters rise at their rates only while the link is up. */
    public void linkIsUp(boolean up) {
        linkIsUp = up;
        for (Counter counter : Counter.values()) {
            if (rate(counter).perSecond() > 0) {
                raise(counter, rate(counter));
            }
        }
    }

    private long counted(Counter counter) {
        return plus(clearedAt(counter, ""), read(counter));
    }

    private long clearedAt(Counter counter, String copy) {
        return clearedAt == null ? 0 : clearedAt.getOrDefault(new Register(counter, copy), 0L);
    }

    private @Nullable Setting setting(Counter counter) {
        return settings == null ? null : settings.get(counter);
    }

    private CounterRate rate(Counter counter) {
        Setting setting = setting(counter);
        return setting == null ? CounterRate.NONE : setting.rate();
    }

    private void restart(Counter counter, long value, CounterRate rate) {
        if (settings == null) {
            settings = new EnumMap<>(Counter.class);
        }
        boolean rising = linkIsUp && rate.perSecond() > 0;
        settings.put(counter, new Setting(value, carried(counter), seconds.getAsDouble(), rate, rising));
    }

    private long carried(Counter counter) {
        return switch (counter) {
            case XMIT_DATA -> wiring.wordsSent(id);
            case RCV_DATA -> wiring.wordsSent(wiring.peer(id));
            case XMIT_PACKETS, UNICAST_XMIT_PACKETS -> wiring.packetsSent(id);
            case RCV_PACKETS, UNICAST_RCV_PACKETS -> wiring.packetsSent(wiring.peer(id));
            default -> 0;
        };
    }

    /** An unsigned sum that stops at the maximum. */
    private static long plus(long value, long rise) {
        return Long.compareUnsigned(value + rise, value) < 0 ? -1 : value + rise;
    }
}
