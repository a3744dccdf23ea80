package org.madrigal.rmpp.internal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * How long a sender waits for an ACK, and how often.
 *
 * <p>A full wait is Linux's: the response timeout, and two seconds at most. At that pace a large message would not survive
 * a lossy path. So once the peer has answered, the first wait is a few round trips and each next one twice the last. Only
 * full waits use up retries, and progress gives those back.
 */
final class AckTimeouts {
    private static final Duration LONGEST = Duration.ofSeconds(2);
    private static final long SHORTEST_NANOS = Duration.ofMillis(20).toNanos();
    private static final int ROUND_TRIPS = 4;

    private final boolean awaitsResponse;
    private final long fullNanos;
    private final int retries;

    private long roundTripNanos;
    private long waitNanos;
    private int retriesLeft;

    AckTimeouts(Duration responseTimeout, int retries) {
        awaitsResponse = !responseTimeout.isZero();
        fullNanos = (awaitsResponse && responseTimeout.compareTo(LONGEST) < 0 ? responseTimeout : LONGEST).toNanos();
        this.retries = retries;
        waitNanos = fullNanos;
        retriesLeft = retries;
    }

    boolean awaitsResponse() {
        return awaitsResponse;
    }

    long waitNanos() {
        return waitNanos;
    }

    void progressedAfter(long nanos) {
        // The estimate falls slowly, since an ACK for an earlier copy of a segment looks too quick.
        roundTripNanos = Math.max(nanos, roundTripNanos - roundTripNanos / 8);
        waitNanos = Math.min(fullNanos, Math.max(SHORTEST_NANOS, ROUND_TRIPS * roundTripNanos));
        retriesLeft = retries;
    }

    /** Says that a wait has run out, and whether to send again. */
    boolean allowsAnother() {
        if (waitNanos < fullNanos) {
            waitNanos = Math.min(fullNanos, 2 * waitNanos);
            return true;
        }
        return retriesLeft-- > 0;
    }

    @Override
    public String toString() {
        return "%d x %d ms".formatted(retries + 1L, TimeUnit.NANOSECONDS.toMillis(fullNanos));
    }
}
