package org.madrigal.runtime.internal.log;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.madrigal.wire.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs at most one line a second, and says how many it left out, so that a flood of packets is no flood of lines. */
public final class RateLimitedLog {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Logger log;
    private long next = System.nanoTime();
    private long skipped;

    public RateLimitedLog(Class<?> source) {
        log = LoggerFactory.getLogger(source);
    }

    public void warn(String message) {
        admit(message).ifPresent(log::warn);
    }

    public void error(String message, Throwable cause) {
        admit(message).ifPresent(line -> log.error(line, cause));
    }

    private synchronized Optional<String> admit(String message) {
        long now = System.nanoTime();
        if (now - next < 0) {
            skipped++;
            return Optional.empty();
        }
        String line = Printable.of(message) + (skipped == 0 ? "" : " (" + skipped + " lines like it were left out)");
        next = now + INTERVAL_NANOS;
        skipped = 0;
        return Optional.of(line);
    }
}
