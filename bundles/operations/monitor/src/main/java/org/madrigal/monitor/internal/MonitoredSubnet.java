package org.madrigal.monitor.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Sample;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when a subnet is swept, and holds the result. Its decisions are made on the loop. */
final class MonitoredSubnet implements Subnet, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MonitoredSubnet.class);

    /** The delay of a sweep after a change, so that a burst of changes gives one sweep and the SM has rerouted. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private final String uri;
    private final EventLoop loop;
    private final Supplier<Settings> settings;
    private final History history = new History();
    private final CompletableFuture<Store> store;
    private final CompletableFuture<Sweeper> sweeper;

    private final SweepWaiters callers;

    private volatile @Nullable Snapshot snapshot;
    private volatile @Nullable String problem;

    private List<CompletableFuture<Snapshot>> waiting = new ArrayList<>();
    private final List<FindingEvent> unpublished = new ArrayList<>();
    private final FindingPublisher publisher;
    private Runnable cancelTimer = () -> {};
    private long timerDue;
    private boolean sweeping;
    private boolean stale;
    private boolean forget;

    /**
     * Starts to read the subnet's stored state.
     *
     * @param settings throws while the configuration is wrong, which fails each sweep with its message
     * @param workers run others' code: the listener, and the continuations of callers
     */
    MonitoredSubnet(
            Sweep.Context context,
            Path folder,
            Supplier<Settings> settings,
            Consumer<FindingEvent> listener,
            Executor workers) {
        this.settings = settings;
        uri = context.port().uri();
        publisher = new FindingPublisher(uri, listener, workers);
        callers = new SweepWaiters(uri, workers);
        loop = context.loop();
        store = CompletableFuture.supplyAsync(() -> new Store(folder), loop);
        sweeper = store.thenApply(loaded -> new Sweeper(context, loaded, history, unpublished::addAll));
    }

    /** Starts the background sweeps, or starts them anew after a change of configuration. */
    void start() {
        loop.execute(() -> {
            stale = true;
            if (!sweeping) {
                sweepIn(Duration.ZERO);
            }
        });
    }

    /** Schedules a sweep, since a trap or a port event shows that the topology has changed. */
    void changed() {
        loop.execute(() -> {
            stale = true;
            if (!sweeping && timerDue - loop.nanoTime() > SETTLING.toNanos()) {
                sweepIn(SETTLING);
            }
        });
    }

    @Override
    public String uri() {
        return uri;
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.ofNullable(snapshot);
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public List<String> warnings() {
        Stream<String> unmanaged = snapshot()
                .filter(last -> !last.topology().origin().lid().isUnicast())
                .map(last -> "the local port has no LID, so no counter is read: has a subnet manager run?")
                .stream();
        Stream<String> incomplete = snapshot().stream()
                .flatMap(last -> last.incomplete().entrySet().stream())
                .map(check -> "the check " + check.getKey() + " is incomplete, so its findings may be old or missing: "
                        + check.getValue());
        return Stream.of(store.join().warnings().stream(), unmanaged, incomplete, publisher.warning().stream())
                .flatMap(lines -> lines)
                .toList();
    }

    @Override
    public CompletableFuture<Snapshot> sweep() {
        return ask(true);
    }

    @Override
    public CompletableFuture<Snapshot> sweepCounters() {
        return ask(false);
    }

    @Override
    public List<Sample> history(Guid node, int port) {
        return history.of(node, port);
    }

    @Override
    public List<FindingEvent> events() {
        return store.join().findingLog().events();
    }

    @Override
    public Optional<Topology> plan() {
        return store.join().plan();
    }

    @Override
    public void savePlan(Topology plan) throws IOException {
        store.join().savePlan(plan);
    }

    @Override
    public void deletePlan() throws IOException {
        store.join().deletePlan();
    }

    @Override
    public void forgetMissing() {
        loop.execute(() -> forget = true);
    }

    @Override
    public void close() {
        callers.close();
        loop.execute(() -> {
            cancelTimer.run();
            sweeper.join().cancel();
        });
        publisher.close();
    }

    private CompletableFuture<Snapshot> ask(boolean discover) {
        CompletableFuture<Snapshot> caller = callers.add();
        loop.execute(() -> {
            stale |= discover;
            waiting.add(caller);
            begin();
        });
        return caller;
    }

    private void begin() {
        if (sweeping || callers.isClosed()) {
            return;
        }
        sweeping = true;
        cancelTimer.run();
        List<CompletableFuture<Snapshot>> served = waiting;
        waiting = new ArrayList<>();
        long start = loop.nanoTime();
        boolean discover = stale || forget || problem != null;
        boolean forgetting = forget;
        stale = false;
        forget = false;
        var unused = sweeper.thenCompose(ready -> ready.sweep(settings.get(), discover, forgetting))
                .whenCompleteAsync(
                        (result, failure) -> {
                            sweeping = false;
                            if (failure == null) {
                                succeed(result, served);
                            } else {
                                fail(Objects.requireNonNullElse(failure.getCause(), failure), served);
                            }
                            planNext(start);
                        },
                        loop);
    }

    private void succeed(Snapshot result, List<CompletableFuture<Snapshot>> served) {
        snapshot = result;
        problem = null;
        publisher.publish(unpublished);
        unpublished.clear();
        served.forEach(caller -> callers.complete(caller, result));
        usable().filter(now -> now.background() && !callers.isClosed())
                .ifPresent(now -> sweeper.join().probeLosses(now, this::changed));
    }

    private void fail(Throwable failure, List<CompletableFuture<Snapshot>> served) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        // The core logs why a port is not open.
        boolean portDown = failure instanceof MadException mad && mad.reason() == MadException.Reason.PORT_DOWN;
        if (!message.equals(problem) && !callers.isClosed() && !portDown) {
            boolean expected = failure instanceof MadException || failure instanceof IllegalArgumentException;
            LOG.warn("Cannot sweep {}: {}", uri, message, expected ? null : failure);
        }
        problem = message;
        served.forEach(caller -> callers.fail(caller, failure));
    }

    private void planNext(long lastStart) {
        if (!waiting.isEmpty()) {
            begin();
            return;
        }
        Duration interval = usable().map(Settings::interval).orElse(Duration.ZERO);
        Duration rest = interval.minusNanos(loop.nanoTime() - lastStart);
        sweepIn(stale && rest.compareTo(SETTLING) > 0 ? SETTLING : rest);
    }

    private void sweepIn(Duration delay) {
        cancelTimer.run();
        if (!callers.isClosed() && usable().filter(Settings::background).isPresent()) {
            timerDue = loop.nanoTime() + delay.toNanos();
            cancelTimer = loop.schedule(Math.max(0, delay.toNanos()), this::begin)::cancel;
        }
    }

    private Optional<Settings> usable() {
        try {
            return Optional.of(settings.get());
        } catch (IllegalArgumentException e) {
            problem = e.getMessage();
            return Optional.empty();
        }
    }
}
