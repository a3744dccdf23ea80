package org.madrigal.client.sa.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.wire.sa.Report;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener behind a bounded queue. It holds a worker only while it has something to deliver. */
final class Mailbox {
    static final int LIMIT = 65_536;
    private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);

    private final ReportListener listener;
    private final Executor workers;
    private final Deque<Runnable> reports = new ArrayDeque<>();
    private final Set<MadPort> gaps = new LinkedHashSet<>();
    private boolean delivering;
    private boolean closed;
    private long failures;

    Mailbox(ReportListener listener, Executor workers) {
        this.listener = listener;
        this.workers = workers;
    }

    synchronized void report(MadPort port, Report report) {
        if (reports.size() < LIMIT) {
            reports.add(() -> listener.reported(port, report));
        } else if (gaps.add(port)) {
            LOG.warn(
                    "{} is {} reports behind, and misses further ones",
                    listener.getClass().getName(),
                    LIMIT);
        }
        wake();
    }

    synchronized void missed(MadPort port) {
        gaps.add(port);
        wake();
    }

    synchronized void close() {
        closed = true;
        reports.clear();
    }

    private void wake() {
        if (!delivering) {
            delivering = true;
            workers.execute(this::deliver);
        }
    }

    private void deliver() {
        for (Runnable call = next(); call != null; call = next()) {
            try {
                call.run();
            } catch (RuntimeException | Error e) {
                // The fabric decides how many reports come, so ever fewer failures are logged.
                if (Long.bitCount(++failures) == 1) {
                    LOG.error(
                            "The report listener {} failed, {} times so far",
                            listener.getClass().getName(),
                            failures,
                            e);
                }
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        delivering = !closed && !(reports.isEmpty() && gaps.isEmpty());
        if (!delivering) {
            return null;
        }
        if (!reports.isEmpty()) {
            return reports.remove();
        }
        MadPort port = gaps.iterator().next();
        gaps.remove(port);
        return () -> listener.missed(port);
    }
}
