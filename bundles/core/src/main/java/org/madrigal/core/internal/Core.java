package org.madrigal.core.internal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.port.Drivers;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.core.internal.port.Whiteboard;

/** The whole core with no container: ports, drivers and the whiteboard. Any thread may use it. */
public final class Core implements Platform {
    private final Scheduler scheduler;
    private final Whiteboard whiteboard;
    private final Drivers drivers = new Drivers();
    private final Map<ManagedPort, String> names = new ConcurrentHashMap<>();
    private final Set<ManagedPort> ports = names.keySet();

    public Core(Scheduler scheduler) {
        this.scheduler = scheduler;
        whiteboard = new Whiteboard(scheduler, this::newOwner, () -> ports.forEach(ManagedPort::whiteboardChanged));
    }

    public Whiteboard whiteboard() {
        return whiteboard;
    }

    /** Closing the owner cancels its sends on every port. */
    public Owner newOwner(String name) {
        var owner = new Owner(name, scheduler.newCompletions(name));
        owner.onClose(() -> ports.forEach(port -> port.cancelSendsOf(owner)));
        return owner;
    }

    /** Adds a port that is named by its URI. */
    public ManagedPort addPort(String uri, PortSettings settings, Runnable onOpened) {
        return addPort(uri, uri, settings, onOpened);
    }

    /**
     * The port opens in the background. The callback runs off its loop, each time that the device has been opened.
     *
     * @param name gives the port its place among the others, since configurations arrive in no set order
     */
    public ManagedPort addPort(String name, String uri, PortSettings settings, Runnable onOpened) {
        var port = new ManagedPort(
                uri,
                settings,
                scheduler,
                whiteboard,
                drivers,
                () -> scheduler.workers().execute(onOpened));
        names.put(port, name);
        port.driversChanged();
        return port;
    }

    public CompletableFuture<Void> removePort(ManagedPort port) {
        ports.remove(port);
        return port.close();
    }

    public void addDriver(Driver driver) {
        drivers.add(driver);
        ports.forEach(ManagedPort::driversChanged);
    }

    public void removeDriver(Driver driver) {
        drivers.remove(driver);
        ports.forEach(ManagedPort::driversChanged);
    }

    /** Completes once every port has acted on all the changes made so far. */
    public CompletableFuture<Void> settled() {
        return CompletableFuture.allOf(ports.stream().map(ManagedPort::settled).toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public List<PortReport> ports() {
        return names.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(named -> named.getKey().report())
                .toList();
    }

    @Override
    public List<AgentReport> agents() {
        return whiteboard.agents().report();
    }
}
