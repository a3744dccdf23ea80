package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.Report;

/**
 * Tells one port's new reports from copies. An SA repeats a report whose answer was lost under the same transaction ID,
 * and sends one under a new ID for each subscription that covers the event.
 */
final class DuplicateReports {
    static final int LIMIT = 65_536;

    /** How long a transaction ID is remembered: longer than an SA retries a report. */
    private static final Duration MEMORY = Duration.ofSeconds(10);

    /** How long copies of an event are expected. It is short, since a lost copy would hide a later, equal event. */
    private static final Duration COPIES_WITHIN = Duration.ofSeconds(2);

    private final EventLoop loop;
    private final Map<InformInfo, Integer> holders = new HashMap<>();
    private final Map<Transaction, Seen> transactions = new LinkedHashMap<>();
    private final Map<Report, Seen> events = new LinkedHashMap<>();

    private record Transaction(Lid source, long id, Report report) {}

    private record Seen(long at, long copiesToCome) {}

    DuplicateReports(EventLoop loop) {
        this.loop = loop;
    }

    synchronized void subscribed(InformInfo subscription) {
        holders.merge(subscription, 1, Integer::sum);
    }

    synchronized void unsubscribed(InformInfo subscription) {
        holders.computeIfPresent(subscription, (same, count) -> count == 1 ? null : count - 1);
    }

    /** A restarted SA uses its transaction IDs again. */
    synchronized void forgetTransactions() {
        transactions.clear();
    }

    /** Returns false for a duplicate, and for a report that no subscription covers. */
    synchronized boolean isNew(Received received, Report report) {
        long now = loop.nanoTime();
        expire(transactions.values(), now - MEMORY.toNanos());
        expire(events.values(), now - COPIES_WITHIN.toNanos());
        var transaction =
                new Transaction(received.source().lid(), received.mad().transactionId(), report);
        if (transactions.putIfAbsent(transaction, new Seen(now, 0)) != null) {
            return false;
        }
        Seen event = events.get(report);
        if (event != null && event.copiesToCome() > 0) {
            events.put(report, new Seen(event.at(), event.copiesToCome() - 1));
            return false;
        }
        long covering = holders.keySet().stream()
                .filter(subscription -> subscription.covers(report))
                .count();
        events.remove(report);
        if (covering > 1) {
            events.put(report, new Seen(now, covering - 1));
        }
        return covering > 0;
    }

    private static void expire(Collection<Seen> oldestFirst, long before) {
        Iterator<Seen> entries = oldestFirst.iterator();
        while (entries.hasNext() && (entries.next().at() - before < 0 || oldestFirst.size() >= LIMIT)) {
            entries.remove();
        }
    }
}
