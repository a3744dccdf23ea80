package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.driver.DeviceAbsentException;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.PortUri;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.PortReport.State;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.send.Clients;
import org.madrigal.core.internal.stats.Counters;
import org.madrigal.runtime.internal.log.Causes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A configured port: opens its device, and opens it again whenever it is lost. Any thread may call what is public. */
public final class ManagedPort {
    private static final Logger LOG = LoggerFactory.getLogger(ManagedPort.class);
    private static final long FIRST_REOPEN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long LAST_REOPEN_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Loop loop;
    private final Whiteboard whiteboard;
    private final Counters traffic = new Counters();
    private final Counters otherPorts = new Counters();
    private final Clients clients = new Clients();
    private final Owner coreOwner;
    private final String uri;
    private final Drivers drivers;
    private final Runnable onOpened;
    private volatile PortSettings settings;
    private volatile Condition condition = new Condition(State.OPENING, null, null, 0);
    private volatile boolean simulated;
    private volatile @Nullable String configurationProblem;
    private @Nullable Driver driver;
    private EventLoop.@Nullable Timer reopen;
    private long reopenNanos = FIRST_REOPEN_NANOS;
    private boolean closed;

    /** The last argument is run on the loop each time that the device has been opened. */
    public ManagedPort(
            String uri,
            PortSettings settings,
            Scheduler scheduler,
            Whiteboard whiteboard,
            Drivers drivers,
            Runnable onOpened) {
        this.uri = uri;
        this.settings = settings;
        this.whiteboard = whiteboard;
        this.drivers = drivers;
        this.onOpened = onOpened;
        coreOwner = new Owner("the core", scheduler.newCompletions("core"));
        loop = scheduler.startLoop(uri);
    }

    public String uri() {
        return uri;
    }

    public MadPort view(Owner owner) {
        return new PortView(this, null, owner, false);
    }

    /** A view of each port that the open device has, which for an embedded fabric is every node's. */
    public List<MadPort> views(Owner owner) {
        OpenDevice device = device();
        return device == null ? List.of() : device.views(owner);
    }

    public void configure(PortSettings newSettings) {
        settings = newSettings;
        configurationProblem = null;
    }

    /** Shows why new settings were not taken. The port carries on with those that it has. */
    public void misconfigured(String problem) {
        configurationProblem = "its settings were ignored: " + problem;
        LOG.warn("Port {}: {}", uri, configurationProblem);
    }

    /** Opens the port, or closes it if its driver has gone. */
    public void driversChanged() {
        synchronized (this) {
            // Whoever waits for the port to settle must not take a moment with no driver for the outcome.
            if (condition.device == null && condition.state == State.DOWN) {
                condition = new Condition(State.OPENING, condition.problem, null, condition.opens);
            }
        }
        loop.execute(this::reconcile);
    }

    public void whiteboardChanged() {
        withDevice(OpenDevice::whiteboardChanged);
    }

    public void cancelSendsOf(Owner owner) {
        withDevice(device -> device.transactions().cancel(owner));
    }

    /** Completes once the loop has done all that it was given before. */
    public CompletableFuture<Void> settled() {
        return CompletableFuture.runAsync(() -> {}, loop);
    }

    public CompletableFuture<Void> close() {
        return CompletableFuture.runAsync(
                () -> {
                    closed = true;
                    shut(State.FAILED, "it was closed");
                    coreOwner.close();
                    loop.stop();
                },
                loop);
    }

    /** For the service registry. */
    public Map<String, Object> properties() {
        OpenDevice device = device();
        return device == null ? configuredProperties() : device.published().properties();
    }

    public PortReport report() {
        Condition now = condition;
        Optional<OpenDevice> device = Optional.ofNullable(now.device);
        return new PortSnapshot(
                uri,
                now.state,
                Optional.ofNullable(now.problem != null ? now.problem : configurationProblem),
                simulated,
                now.opens,
                device.map(open -> open.published().local()),
                device.map(OpenDevice::portCount).orElse(0),
                device.stream()
                        .flatMap(open -> open.published().queuePairs().stream())
                        .map(Qp::report)
                        .toList(),
                traffic.snapshot(),
                otherPorts.snapshot());
    }

    Loop loop() {
        return loop;
    }

    Clients clients() {
        return clients;
    }

    Grace grace() {
        return whiteboard.grace();
    }

    Counters counters(boolean ofPublishedPort) {
        return ofPublishedPort ? traffic : otherPorts;
    }

    PortSettings settings() {
        return settings;
    }

    @Nullable
    OpenDevice device() {
        return condition.device;
    }

    boolean isOpening() {
        return condition.state == State.OPENING;
    }

    String whyDown() {
        return "port " + uri + " is down: " + Objects.requireNonNullElse(condition.problem, "its device was lost");
    }

    Map<String, Object> configuredProperties() {
        return new HashMap<>(Map.of(MadPort.URI, uri, MadPort.DRIVER, uri.split(":", 2)[0], MadPort.PUBLISHED, true));
    }

    void deviceLost(Throwable cause) {
        if (!(cause instanceof IOException)) {
            LOG.error("The driver of {} failed", uri, cause);
        }
        shut(State.DOWN, Causes.describe(cause));
        reopenLater();
    }

    private void withDevice(Consumer<OpenDevice> action) {
        loop.execute(() -> Optional.ofNullable(device()).ifPresent(action));
    }

    private void reconcile() {
        if (closed) {
            return;
        }
        try {
            PortUri parsed = PortUri.parse(uri);
            Driver found = drivers.find(parsed.scheme());
            if (device() != null && !Objects.equals(found, driver)) {
                shut(State.DOWN, "its driver was stopped");
            }
            if (found == null) {
                shut(State.DOWN, drivers.missing(parsed.scheme()));
            } else if (device() == null && !(condition.state == State.FAILED && found.equals(driver))) {
                driver = found;
                open(found, parsed);
            }
            driver = found;
        } catch (DeviceAbsentException e) {
            shut(State.DOWN, Causes.describe(e));
            reopenLater();
        } catch (IOException | IllegalArgumentException e) {
            shut(State.FAILED, Causes.describe(e));
        } catch (Throwable e) {
            LOG.error("The driver of {} failed", uri, e);
            shut(State.FAILED, Causes.describe(e));
        }
    }

    private void open(Driver with, PortUri parsed) throws IOException {
        var device = new OpenDevice(this, whiteboard, coreOwner);
        device.open(with, parsed);
        simulated = device.isSimulated();
        reopenNanos = FIRST_REOPEN_NANOS;
        loop.poll(device);
        device.whiteboardChanged();
        become(new Condition(State.OPEN, null, device, condition.opens + 1));
        LOG.info("Port {} is open", uri);
        device.announce(device.published(), PortEvent.OPENED);
        onOpened.run();
    }

    private void shut(State state, String problem) {
        Condition before = condition;
        become(new Condition(state, problem, null, before.opens));
        if (reopen != null) {
            reopen.cancel();
        }
        if (before.device != null) {
            loop.poll(null);
            before.device.close(whyDown());
            before.device.announce(before.device.published(), PortEvent.CLOSED);
        }
        if (closed) {
            LOG.info("Port {} is closed", uri);
        } else if (!problem.equals(before.problem)) {
            LOG.warn("Port {} is not open: {}", uri, problem);
        }
    }

    private void reopenLater() {
        reopen = loop.schedule(reopenNanos, this::reconcile);
        reopenNanos = Math.min(2 * reopenNanos, LAST_REOPEN_NANOS);
    }

    private synchronized void become(Condition next) {
        condition = next;
    }

    private record Condition(
            State state, @Nullable String problem, @Nullable OpenDevice device, int opens) {}
}
