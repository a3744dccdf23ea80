package org.madrigal.monitor.internal.findings;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.runtime.internal.hosting.SerialExecutor;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a subnet's finding events, and queues them for a listener, which may throw or block without harm to the sweeps. */
public final class FindingPublisher {
    public static final int LIMIT = 131_072;
    private static final int MOST_LINES = 20;
    private static final Logger LOG = LoggerFactory.getLogger(FindingPublisher.class);

    private final String uri;
    private final Consumer<FindingEvent> listener;
    private final SerialExecutor<Runnable> calls;
    private final AtomicLong dropped = new AtomicLong();

    public FindingPublisher(String uri, Consumer<FindingEvent> listener, Executor workers) {
        this.uri = uri;
        this.listener = listener;
        var failures = new RateLimitedLog(FindingPublisher.class);
        calls = new SerialExecutor<>(LIMIT, workers, cause -> failures.error("Cannot post a finding of " + uri, cause));
    }

    public void publish(List<FindingEvent> events) {
        events.stream().limit(MOST_LINES).forEach(event -> LOG.info("{}: {} {}", uri, event.change(), event.finding()));
        if (events.size() > MOST_LINES) {
            LOG.info("{}: and {} more; see fabric:events", uri, events.size() - MOST_LINES);
        }
        for (FindingEvent event : events) {
            if (!calls.offer(() -> listener.accept(event), 0)) {
                dropped.incrementAndGet();
            }
        }
    }

    /** Present once an event has found the queue full. */
    public Optional<String> warning() {
        long count = dropped.get();
        return count == 0
                ? Optional.empty()
                : Optional.of("Event Admin fell behind, and events were not posted to it: " + count);
    }

    /** Delivers the queued events, but waits only a few seconds for a listener that blocks. */
    public void close() {
        calls.drainAndClose();
    }
}
