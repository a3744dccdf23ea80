package org.madrigal.monitor.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Sample;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.monitor.internal.counters.History;
import org.madrigal.monitor.internal.fabric.Forget;
import org.madrigal.monitor.internal.findings.FindingPublisher;
import org.madrigal.monitor.internal.inspection.HostedCheck;
import org.madrigal.monitor.internal.plan.SavedPlan;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.ServiceLevels;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.sweep.SweepContext;
import org.madrigal.monitor.internal.sweep.SweepFailedException;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PlanKeeper;
import org.madrigal.topology.internal.plan.PlanMatch;
import org.madrigal.wire.Guid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One subnet as callers see it: it has sweeps made on the loop, and holds their result. */
final class MonitoredSubnet implements Subnet, PlanKeeper, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MonitoredSubnet.class);

    private static final Duration SLACK = Duration.ofSeconds(30);

    private final String uri;
    private final EventLoop loop;
    private final InstantSource clock;
    private final ServiceLevels levels;
    private final SweepScheduler scheduler;
    private final Supplier<Settings> settings;
    private final History history = new History();
    private final CompletableFuture<Store> store;
    private final CompletableFuture<Sweeper> sweeper;

    private final SweepWaiters callers;

    private volatile @Nullable SweepSnapshot snapshot;
    private volatile @Nullable String problem;

    /** When the sweep that is under way will have taken too long. Null between sweeps, and during the first. */
    private volatile @Nullable Instant overdue;

    private List<CompletableFuture<Snapshot>> waiting = new ArrayList<>();
    private final List<FindingEvent> unpublished = new ArrayList<>();
    private final FindingPublisher publisher;
    private Forget forget = Forget.NOTHING;
    private Depth depth = Depth.ROUTINE;

    /**
     * Starts to read the subnet's stored state.
     *
     * @param checks gives those that are published, the best-ranked first
     * @param settings throws while the configuration is wrong, which fails each sweep with its message
     * @param workers run others' code: the listener, and the continuations of callers
     */
    MonitoredSubnet(
            SweepContext context,
            Supplier<List<HostedCheck>> checks,
            Path folder,
            Supplier<Settings> settings,
            Consumer<FindingEvent> listener,
            Executor workers) {
        this.settings = settings;
        uri = context.port().uri();
        publisher = new FindingPublisher(uri, listener, workers);
        callers = new SweepWaiters(uri, workers);
        loop = context.loop();
        clock = context.clock();
        levels = context.levels();
        scheduler =
                new SweepScheduler(loop, () -> usable().map(Settings::interval).orElse(Duration.ZERO), this::runSweep);
        store = CompletableFuture.supplyAsync(() -> new Store(folder), loop);
        sweeper = store.thenApply(
                loaded -> new Sweeper(context, checks, loaded, history, unpublished::addAll, this::changed));
    }

    /** Starts the background sweeps, or starts them anew after a change of configuration. */
    void start() {
        loop.execute(scheduler::start);
    }

    /** Schedules a sweep, since a trap or a port event shows that the topology has changed. */
    void changed() {
        loop.execute(scheduler::changed);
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
        Instant due = overdue;
        return Optional.ofNullable(problem)
                .or(() -> Optional.of("the sweep under way is overdue, as when many requests time out")
                        .filter(text -> due != null && clock.instant().isAfter(due)));
    }

    @Override
    public Optional<String> unsaved() {
        return store.join().unsaved();
    }

    @Override
    public List<String> warnings() {
        Stream<String> unmanaged = snapshot()
                .filter(last -> !last.topology().origin().lid().isUnicast() && !Ports.isLocalPortDown(last.topology()))
                .map(last -> "the local port has no LID, so no counter is read: has a subnet manager run?")
                .stream();
        Stream<String> planes = Stream.ofNullable(snapshot).flatMap(last -> last.fabric().otherPlanes().stream());
        Stream<String> incomplete = snapshot().stream()
                .flatMap(last -> last.incomplete().entrySet().stream())
                .map(check -> "the check " + check.getKey() + " is incomplete, so its findings may be old or missing: "
                        + check.getValue());
        return Stream.of(
                        store.join().warnings().stream(),
                        unmanaged,
                        planes,
                        incomplete,
                        levels.warning().stream(),
                        publisher.warning().stream())
                .flatMap(lines -> lines)
                .toList();
    }

    @Override
    public CompletableFuture<Snapshot> sweep() {
        return ask(Depth.FULL);
    }

    @Override
    public CompletableFuture<Snapshot> sweepCounters() {
        return ask(Depth.ROUTINE);
    }

    @Override
    public CompletableFuture<Snapshot> check() {
        return ask(Depth.THOROUGH);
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
        return store.join().plan().flatMap(saved -> saved.asTopology(snapshot().map(Snapshot::topology)));
    }

    @Override
    public void savePlan(Topology plan) throws IOException {
        savePlan(Plan.of(plan, Coverage.FABRIC));
    }

    @Override
    public Optional<Plan> savedPlan() {
        return store.join().plan().map(SavedPlan::plan);
    }

    @Override
    public void savePlan(Plan plan) throws IOException {
        store.join().savePlan(plan);
    }

    @Override
    public PlanMatch match(Plan plan, Topology fabric) {
        return store.join()
                .plan()
                .filter(saved -> saved.plan().equals(plan))
                .orElseGet(() -> new SavedPlan(plan))
                .comparedWith(fabric)
                .match();
    }

    @Override
    public void deletePlan() throws IOException {
        store.join().deletePlan();
    }

    @Override
    public void forgetMissing() {
        forget(new Forget(true, false, Set.of()));
    }

    @Override
    public void forget(Guid node) {
        forget(new Forget(false, false, Set.of(node)));
    }

    @Override
    public void forgetDownCables() {
        forget(new Forget(false, true, Set.of()));
    }

    @Override
    public List<Mute> mutes() {
        return store.join().mutes().inForce(now());
    }

    @Override
    public Optional<Mute> muteOf(Finding finding) {
        return store.join().mutes().covering(finding, now());
    }

    @Override
    public Mute mute(Optional<End> node, Optional<String> kind, Instant until, String reason) throws IOException {
        return store.join().mutes().mute(node, kind, until, reason, now());
    }

    @Override
    public Mute accept(Finding finding, String reason) throws IOException {
        return store.join().mutes().accept(finding, reason, now());
    }

    @Override
    public boolean unmute(int id) throws IOException {
        return store.join().mutes().remove(id, now());
    }

    @Override
    public void close() {
        callers.close();
        loop.execute(() -> {
            scheduler.stop();
            sweeper.join().cancel();
        });
        publisher.close();
    }

    private CompletableFuture<Snapshot> ask(Depth wanted) {
        CompletableFuture<Snapshot> caller = callers.add();
        loop.execute(() -> {
            waiting.add(caller);
            depth = Collections.max(List.of(depth, wanted));
            scheduler.ask(wanted != Depth.ROUTINE);
        });
        return caller;
    }

    private void forget(Forget more) {
        loop.execute(() -> forget = forget.and(more));
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    private CompletableFuture<Optional<Duration>> runSweep(boolean stale) {
        List<CompletableFuture<Snapshot>> served = waiting;
        waiting = new ArrayList<>();
        Depth asked = depth;
        depth = Depth.ROUTINE;
        overdue = snapshot()
                .map(last ->
                        clock.instant().plus(last.duration().multipliedBy(3)).plus(SLACK))
                .orElse(null);
        Forget forgetting = forget;
        forget = Forget.NOTHING;
        boolean discover = stale || !forgetting.equals(Forget.NOTHING) || problem != null;
        return sweeper.thenCompose(ready -> ready.sweep(settings.get(), discover, asked, served.isEmpty(), forgetting))
                .handleAsync(
                        (result, failure) -> {
                            overdue = null;
                            if (failure != null) {
                                fail(Objects.requireNonNullElse(failure.getCause(), failure), served);
                                return Optional.empty();
                            }
                            succeed(result, served);
                            return result.recheck().map(time -> Duration.between(clock.instant(), time));
                        },
                        loop);
    }

    private void succeed(SweepSnapshot result, List<CompletableFuture<Snapshot>> served) {
        snapshot = result;
        problem = null;
        publisher.publish(unpublished);
        unpublished.clear();
        served.forEach(caller -> callers.complete(caller, result));
        usable().filter(now -> now.background() && !callers.isClosed())
                .ifPresent(now -> sweeper.join().probeLosses(now));
    }

    private void fail(Throwable failure, List<CompletableFuture<Snapshot>> served) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        // The core logs why a port is not open.
        boolean portDown = failure instanceof MadException mad && mad.reason() == MadException.Reason.PORT_DOWN;
        if (!message.equals(problem) && !callers.isClosed() && !portDown) {
            boolean expected = failure instanceof MadException
                    || failure instanceof SweepFailedException
                    || failure instanceof IllegalArgumentException;
            LOG.warn("Cannot sweep {}: {}", uri, message, expected ? null : failure);
        }
        problem = message;
        served.forEach(caller -> callers.fail(caller, failure));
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
