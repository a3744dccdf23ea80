package org.madrigal.gateway.internal;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Logs dropped programs, up to a limit each second, since a program may reconnect in a loop. */
final class DropLog {
    static final int LINES_A_SECOND = 20;

    private final Consumer<String> log;
    private long secondEnds;
    private long drops;

    DropLog(long now, Consumer<String> log) {
        this.log = log;
        secondEnds = now;
    }

    void note(long now, String line) {
        if (now - secondEnds >= 0) {
            secondEnds = now + TimeUnit.SECONDS.toNanos(1);
            drops = 0;
        }
        if (++drops <= LINES_A_SECOND) {
            log.accept(line + (drops == LINES_A_SECOND ? " (further ones within this second are left out)" : ""));
        }
    }
}
