package org.madrigal.gateway.internal;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Names the programs that are dropped, but only so many a second, since one may come back in a loop. */
final class DropLog {
    static final int LINES_A_SECOND = 20;

    private final LongSupplier clock;
    private final Consumer<String> log;
    private long secondEnds;
    private long drops;

    DropLog(LongSupplier clock, Consumer<String> log) {
        this.clock = clock;
        this.log = log;
        secondEnds = clock.getAsLong();
    }

    void note(String line) {
        long now = clock.getAsLong();
        if (now - secondEnds >= 0) {
            secondEnds = now + TimeUnit.SECONDS.toNanos(1);
            drops = 0;
        }
        if (++drops <= LINES_A_SECOND) {
            log.accept(line + (drops == LINES_A_SECOND ? " (further ones within this second are left out)" : ""));
        }
    }
}
