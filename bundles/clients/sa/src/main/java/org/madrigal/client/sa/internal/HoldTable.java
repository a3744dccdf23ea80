package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Attribute;

/** The holds of all bundles, by port and subject. Only the loop's thread touches the sets. */
final class HoldTable {
    static final int LIMIT = 65_536;
    static final int LINES_A_SECOND = 20;

    private final EventLoop loop;
    private final Executor workers;
    private final SaTransactions transactions;
    private final ReportQueuePairs reportQueuePairs;
    private final Map<PortId, Map<Object, SubjectHolds>> byPort = new ConcurrentHashMap<>();
    private final Map<MadPort, MadPort> ownViews = new ConcurrentHashMap<>();
    private final Semaphore capacity = new Semaphore(LIMIT);
    private volatile Duration checkInterval = Duration.ofSeconds(SharedClient.CHECK_SECONDS);
    private long loggingSecond;
    private int lines;

    /** The holds of one subject, and the future of their last queued request. */
    private static final class SubjectHolds {
        final Set<RenewingHold<?>> holds = new LinkedHashSet<>();
        CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    }

    HoldTable(EventLoop loop, Executor workers) {
        this.loop = loop;
        this.workers = workers;
        transactions = new SaTransactions(loop, workers, this::restore);
        reportQueuePairs = new ReportQueuePairs(workers);
    }

    SaTransactions transactions() {
        return transactions;
    }

    ReportQueuePairs reportQueuePairs() {
        return reportQueuePairs;
    }

    /** Limits the lines logged each second, since the loss of an SA fails every hold at once. */
    synchronized boolean mayLog() {
        long second = Duration.ofNanos(loop.nanoTime()).toSeconds();
        lines = second == loggingSecond ? lines + 1 : 1;
        loggingSecond = second;
        return lines <= LINES_A_SECOND;
    }

    void checkEvery(Duration interval) {
        checkInterval = interval;
    }

    Duration checkInterval() {
        return checkInterval;
    }

    /** Keeps this bundle's own view of a port, which can still send a release after the holder's bundle has stopped. */
    void addPort(MadPort port) {
        ownViews.put(port, port);
    }

    void removePort(MadPort port) {
        ownViews.remove(port);
        transactions.forget(port.uri());
        reportQueuePairs.forget(port.uri());
        forEach(PortId.of(port), RenewingHold::abandon);
    }

    <A extends Attribute<A>> RenewingHold<A> hold(MadPort port, HoldKind<A> kind, Runnable onRestored) {
        if (!capacity.tryAcquire()) {
            throw new IllegalStateException(
                    "the SA client already keeps " + LIMIT + " memberships, services and subscriptions");
        }
        var hold = new RenewingHold<>(this, loop, workers, port, kind, onRestored);
        hold.atEnd(() -> loop.execute(() -> remove(hold)));
        loop.execute(() -> {
            byPort.computeIfAbsent(hold.portId(), any -> new LinkedHashMap<>())
                    .computeIfAbsent(hold.subject(), any -> new SubjectHolds())
                    .holds
                    .add(hold);
            hold.renew();
        });
        return hold;
    }

    /** Renews a port's holds. Any thread may call this, and for a port with no holds it costs one look-up. */
    void restore(PortId port) {
        if (byPort.containsKey(port)) {
            forEach(port, RenewingHold::restore);
        }
    }

    <A extends Attribute<A>> CompletableFuture<A> send(MadPort port, HoldKind<A> kind, Request<A> request) {
        return kind.send(ownViews.getOrDefault(port, port), request, this);
    }

    /** Starts a step once the earlier ones of the same subject have ended, so that no leave overtakes a join. */
    void enqueue(RenewingHold<?> hold, Supplier<CompletableFuture<?>> step) {
        SubjectHolds subject = subject(hold);
        subject.last = subject.last.exceptionally(failure -> null).thenComposeAsync(before -> step.get(), loop);
    }

    /** The holds with this one's port and subject, itself included, oldest first. */
    @SuppressWarnings("unchecked") // Each kind of hold has subjects of its own class.
    <A extends Attribute<A>> Stream<RenewingHold<A>> sameSubject(RenewingHold<A> hold) {
        return subject(hold).holds.stream().map(other -> (RenewingHold<A>) other);
    }

    private void forEach(PortId port, Consumer<RenewingHold<?>> action) {
        loop.execute(
                () -> byPort.getOrDefault(port, Map.of()).values().forEach(subject -> subject.holds.forEach(action)));
    }

    private void remove(RenewingHold<?> hold) {
        Map<Object, SubjectHolds> subjects = subjects(hold);
        SubjectHolds subject = subject(hold);
        subject.holds.remove(hold);
        if (subject.holds.isEmpty()) {
            subjects.remove(hold.subject());
        }
        if (subjects.isEmpty()) {
            byPort.remove(hold.portId());
        }
        capacity.release();
    }

    private Map<Object, SubjectHolds> subjects(RenewingHold<?> hold) {
        return Objects.requireNonNull(byPort.get(hold.portId()));
    }

    private SubjectHolds subject(RenewingHold<?> hold) {
        return Objects.requireNonNull(subjects(hold).get(hold.subject()));
    }
}
