package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Attribute;

/** The holds of all bundles, by port and subject. The sets belong to the clock's thread. */
final class Holdings {
    static final int LIMIT = 65_536;
    static final int LINES_A_SECOND = 20;

    private final Clock clock;
    private final Calls calls;
    private final Map<MadPort, Map<Object, Line>> byPort = new ConcurrentHashMap<>();
    private final Map<MadPort, MadPort> ownViews = new ConcurrentHashMap<>();
    private final Semaphore places = new Semaphore(LIMIT);
    private volatile Duration checkInterval = Duration.ofSeconds(Administration.CHECK_SECONDS);
    private long loggingSecond;
    private int lines;

    /** The holds of one subject, and the end of the last of their requests. */
    private static final class Line {
        final Set<Holding<?>> holds = new LinkedHashSet<>();
        CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    }

    Holdings(Clock clock) {
        this.clock = clock;
        calls = new Calls(
                clock, isPort -> byPort.keySet().stream().filter(isPort).forEach(this::restore));
    }

    Calls calls() {
        return calls;
    }

    /** An SA that goes takes every hold with it, and the log needs only a few of them. */
    synchronized boolean mayLog() {
        long second = Duration.ofNanos(clock.nanoTime()).toSeconds();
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

    /** A view of this bundle's own, which can still send the leave when the holder's bundle has stopped. */
    void addPort(MadPort port) {
        ownViews.put(port, port);
    }

    void removePort(MadPort port) {
        ownViews.remove(port);
        calls.forget(port.uri());
        forEach(port, Holding::abandon);
    }

    <A extends Attribute<A>> Holding<A> hold(MadPort port, Terms<A> terms, Runnable onRestored) {
        if (!places.tryAcquire()) {
            throw new IllegalStateException(
                    "the SA client already keeps " + LIMIT + " memberships, services and subscriptions");
        }
        var holding = new Holding<>(this, clock, port, terms, onRestored);
        holding.atEnd(() -> clock.execute(() -> remove(holding)));
        clock.execute(() -> {
            byPort.computeIfAbsent(port, any -> new LinkedHashMap<>())
                    .computeIfAbsent(holding.subject(), any -> new Line())
                    .holds
                    .add(holding);
            holding.renew();
        });
        return holding;
    }

    /** Any thread may call it, and for most ports of an embedded fabric it costs one look-up. */
    void restore(MadPort port) {
        if (byPort.containsKey(port)) {
            forEach(port, Holding::restore);
        }
    }

    <T> CompletableFuture<T> send(MadPort port, Request<T> request) {
        return calls.send(ownViews.getOrDefault(port, port), request);
    }

    /** Starts a step once the earlier ones of the same subject have ended, so that no leave overtakes a join. */
    void inTurn(Holding<?> holding, Supplier<CompletableFuture<?>> step) {
        Line line = line(holding);
        line.last = line.last.exceptionally(failure -> null).thenComposeAsync(before -> step.get(), clock);
    }

    List<Holding<?>> sharingWith(Holding<?> holding) {
        return line(holding).holds.stream()
                .filter(other -> !other.equals(holding))
                .toList();
    }

    private void forEach(MadPort port, Consumer<Holding<?>> action) {
        clock.execute(() -> byPort.getOrDefault(port, Map.of()).values().forEach(line -> line.holds.forEach(action)));
    }

    private void remove(Holding<?> holding) {
        Map<Object, Line> lines = lines(holding);
        Line line = line(holding);
        line.holds.remove(holding);
        if (line.holds.isEmpty()) {
            lines.remove(holding.subject());
        }
        if (lines.isEmpty()) {
            byPort.remove(holding.port());
        }
        places.release();
    }

    private Map<Object, Line> lines(Holding<?> holding) {
        return Objects.requireNonNull(byPort.get(holding.port()));
    }

    private Line line(Holding<?> holding) {
        return Objects.requireNonNull(lines(holding).get(holding.subject()));
    }
}
