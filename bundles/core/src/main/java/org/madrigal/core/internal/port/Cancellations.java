package org.madrigal.core.internal.port;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Remembers the IDs whose responses nobody may see, for a bounded time and in bounded room. */
final class Cancellations {
    static final int LIMIT = 65_536;
    static final Duration MEMORY = Duration.ofMinutes(1);

    private final LongSupplier clock;
    private final Map<Integer, Long> expiries = new LinkedHashMap<>();
    private long overflowUntil;

    Cancellations(LongSupplier clock) {
        this.clock = clock;
        overflowUntil = clock.getAsLong();
    }

    void remember(int sequence) {
        long now = clock.getAsLong();
        for (Iterator<Long> oldest = expiries.values().iterator(); oldest.hasNext(); ) {
            long expiry = oldest.next();
            if (expiry - now > 0) {
                if (expiries.size() < LIMIT) {
                    break;
                }
                overflowUntil = expiry;
            }
            oldest.remove();
        }
        expiries.put(sequence, now + MEMORY.toNanos());
    }

    /** Once one was forgotten early for want of room, any ID may be that one, until its time is up. */
    boolean mayHold(int sequence) {
        long now = clock.getAsLong();
        return overflowUntil - now > 0 || expiries.getOrDefault(sequence, now) - now > 0;
    }
}
