package org.madrigal.client.sa.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.runtime.internal.hosting.SerialExecutor;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.wire.sa.Report;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One report listener behind a bounded queue. A listener that loses reports is told so after the queued ones. */
final class ReportQueue {
    static final int LIMIT = 65_536;
    private static final Logger LOG = LoggerFactory.getLogger(ReportQueue.class);

    private final ReportListener listener;
    private final SerialExecutor<Runnable> calls;

    /** The ports for which a call of {@link ReportListener#missed} is queued. */
    private final Set<PortId> gaps = ConcurrentHashMap.newKeySet();

    ReportQueue(ReportListener listener, Executor workers) {
        this.listener = listener;
        var failures = new RateLimitedLog(ReportQueue.class);
        // Beside the reports there is room for one gap on each port that can have a subscription.
        calls = new SerialExecutor<>(
                LIMIT + HoldTable.LIMIT,
                workers,
                cause -> failures.error("The report listener " + name() + " failed", cause));
    }

    synchronized void report(MadPort port, Report report) {
        if (calls.size() < LIMIT) {
            calls.offer(() -> listener.reported(port, report), 0);
        } else if (missed(port)) {
            LOG.warn("{} is {} reports behind, and misses further ones", name(), LIMIT);
        }
    }

    /** Returns false if the listener is about to hear of a gap on this port anyway. */
    synchronized boolean missed(MadPort port) {
        PortId id = PortId.of(port);
        Runnable call = () -> {
            gaps.remove(id);
            listener.missed(port);
        };
        return gaps.add(id) && calls.offer(call, 0);
    }

    void close() {
        calls.close();
    }

    private String name() {
        return listener.getClass().getName();
    }
}
