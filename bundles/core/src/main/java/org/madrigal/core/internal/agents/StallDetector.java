package org.madrigal.core.internal.agents;

import java.util.concurrent.TimeUnit;

/** Finds out an agent that declared itself non-blocking, but keeps stalling the event loop. */
final class StallDetector {
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** One stall can be a pause of the JVM. Three within three dozen calls cannot. */
    private static final int STALLS = 3;

    private static final int CALLS = 36;

    private int stalls;
    private long countedUntilCall;

    /** Notes how long the call with this number took, and says whether that is one stall too many. */
    boolean isOneTooMany(long call, long nanos) {
        return nanos >= STALL_NANOS && countStall(call) >= STALLS;
    }

    private synchronized int countStall(long call) {
        if (call > countedUntilCall) {
            stalls = 0;
            countedUntilCall = call + CALLS;
        }
        return ++stalls;
    }
}
