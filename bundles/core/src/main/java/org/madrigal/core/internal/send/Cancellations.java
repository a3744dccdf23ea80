package org.madrigal.core.internal.send;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.madrigal.api.driver.EventLoop;

/** Remembers the IDs whose responses nobody may see, for a bounded time and in bounded room. */
final class Cancellations {
    static final int LIMIT = 65_536;
    static final Duration MEMORY = Duration.ofMinutes(1);

    private final EventLoop clock;
    private final Map<Integer, Long> expiries = new LinkedHashMap<>();
    private long overflowUntil;

    Cancellations(EventLoop clock) {
        this.clock = clock;
        overflowUntil = clock.nanoTime();
    }

    void remember(int sequence) {
        long now = clock.nanoTime();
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

    /** After an ID was forgotten early for lack of room, every ID counts as cancelled until that one would have expired. */
    boolean mayHold(int sequence) {
        long now = clock.nanoTime();
        return overflowUntil - now > 0 || expiries.getOrDefault(sequence, now) - now > 0;
    }
}
