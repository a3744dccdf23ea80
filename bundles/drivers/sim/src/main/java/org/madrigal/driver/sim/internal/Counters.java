package org.madrigal.driver.sim.internal;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.pm.Counter;

/** The counters of one port. Packets only add to the totals of {@link Wiring}; a counter is worked out from those when it is read. */
final class Counters {
    private final DoubleSupplier seconds;
    private final Wiring wiring;
    private final int id;
    private boolean flowing = true;

    /** The counters that have been set or have counted an error. The map is replaced, never changed. */
    private volatile @Nullable Map<Counter, Setting> settings;

    /**
     * What a counter read at some time, and how it has risen by itself since.
     *
     * @param carried the total of real packets or words at that time
     */
    private record Setting(long value, long carried, double time, Flow flow, boolean flowing) {}

    Counters(DoubleSupplier seconds, Wiring wiring, int id) {
        this.seconds = seconds;
        this.wiring = wiring;
        this.id = id;
    }

    long read(Counter counter) {
        Setting setting = setting(counter);
        if (setting == null) {
            return carried(counter);
        }
        long rise = carried(counter) - setting.carried();
        if (setting.flowing()) {
            rise += setting.flow().between(setting.time(), seconds.getAsDouble());
        }
        return plus(setting.value(), rise);
    }

    synchronized void set(Counter counter, long value) {
        restart(counter, value, flow(counter));
    }

    synchronized void increment(Counter counter) {
        set(counter, plus(read(counter), 1));
    }

    synchronized void raise(Counter counter, Flow flow) {
        restart(counter, read(counter), flow);
    }

    /** Nothing flows over a link that is down. */
    synchronized void flowing(boolean linkIsUp) {
        flowing = linkIsUp;
        for (Counter counter : Counter.values()) {
            if (flow(counter).perSecond() > 0) {
                raise(counter, flow(counter));
            }
        }
    }

    private @Nullable Setting setting(Counter counter) {
        Map<Counter, Setting> all = settings;
        return all == null ? null : all.get(counter);
    }

    private Flow flow(Counter counter) {
        Setting setting = setting(counter);
        return setting == null ? Flow.NONE : setting.flow();
    }

    private void restart(Counter counter, long value, Flow flow) {
        Map<Counter, Setting> all = settings;
        Map<Counter, Setting> changed = all == null ? new EnumMap<>(Counter.class) : new EnumMap<>(all);
        boolean rising = flowing && flow.perSecond() > 0;
        changed.put(counter, new Setting(value, carried(counter), seconds.getAsDouble(), flow, rising));
        settings = changed;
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

    /** Unsigned, and it stops at the maximum. */
    private static long plus(long value, long rise) {
        return Long.compareUnsigned(value + rise, value) < 0 ? -1 : value + rise;
    }
}
