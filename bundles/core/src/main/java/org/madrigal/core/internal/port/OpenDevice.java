package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.driver.PortUri;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.stats.QuietLog;
import org.madrigal.core.internal.whiteboard.Candidate;
import org.madrigal.core.internal.whiteboard.Owner;

/** One opening of a device, with everything that ends when the device does. */
final class OpenDevice implements DeviceHost, Loop.Source {
    final ManagedPort managed;
    final Transactions transactions;
    final WaitingRoom waitingRoom;
    final RmppSuccession rmpp;

    private final List<Port> ports = new ArrayList<>();
    private final Deque<Qp> ready = new ArrayDeque<>();
    private final Set<Claim> listeningFor = new HashSet<>();
    private @Nullable Device device;
    private Device.@Nullable Waiter waiter;
    private @Nullable Port published;
    private boolean simulated;
    private volatile boolean open;

    OpenDevice(ManagedPort managed) {
        this.managed = managed;
        transactions = new Transactions(managed);
        waitingRoom = new WaitingRoom(managed.loop);
        rmpp = new RmppSuccession(this, managed.whiteboard.segmentation());
    }

    void open(Driver driver, PortUri uri) throws IOException {
        Device opened = driver.open(uri, this);
        if (published == null) {
            opened.close();
            throw new IllegalStateException("the " + uri.scheme() + " driver published no port");
        }
        device = opened;
        waiter = opened.waiter().orElse(null);
        simulated = opened.isSimulated();
        open = true;
    }

    @Override
    public EventLoop loop() {
        return managed.loop;
    }

    @Override
    public PortHost attach(DriverPort driverPort, boolean isPublished) {
        if (device != null || (isPublished && published != null)) {
            throw new IllegalStateException("ports are attached while the device opens, and one of them is published");
        }
        var port = new Port(this, driverPort, isPublished, isPublished ? managed.traffic : managed.otherPorts);
        ports.add(port);
        if (isPublished) {
            published = port;
        }
        return port;
    }

    /** Empties the receive lists before the device is polled again, with the queue pairs taking turns. */
    @Override
    public boolean poll() throws IOException {
        boolean worked = Objects.requireNonNull(device).poll();
        for (Qp qp = ready.poll(); qp != null; qp = ready.poll()) {
            qp.takeTurn();
            worked = true;
        }
        return worked;
    }

    @Override
    public Device.@Nullable Waiter waiter() {
        return waiter;
    }

    @Override
    public void lost(Throwable cause) {
        managed.deviceLost(cause);
    }

    void enqueue(Qp qp) {
        ready.add(qp);
    }

    Port published() {
        return Objects.requireNonNull(published);
    }

    List<MadPort> views(Owner owner) {
        return ports.stream().map(port -> port.view(owner)).toList();
    }

    Stream<Qp> queuePairs() {
        return ports.stream().flatMap(port -> port.queuePairs().stream());
    }

    int portCount() {
        return ports.size();
    }

    boolean isSimulated() {
        return simulated;
    }

    boolean isOpen() {
        return open;
    }

    void whiteboardChanged() {
        ports.forEach(Port::protocolsChanged);
        rmpp.whiteboardChanged();
        Port port = published();
        managed.whiteboard
                .agents()
                .table()
                .routes()
                .filter(route -> port.isSelectedBy(route.ports()))
                .forEach(this::listen);
        waitingRoom.release();
    }

    void close(String cause) {
        open = false;
        // With the queue pairs closed first, a flushed request's place in a window starts no other.
        ports.forEach(Port::close);
        transactions.flushAll(cause);
        waitingRoom.clear();
        rmpp.close();
        ready.clear();
        Loop.guard(Objects.requireNonNull(device)::close);
    }

    private void listen(Candidate.Route route) {
        var wanted = new Claim(route.claim().madClass(), route.claim().method(), OptionalInt.empty());
        if (listeningFor.contains(wanted)) {
            return;
        }
        try {
            published().driver.listen(wanted.madClass(), wanted.method());
            listeningFor.add(wanted);
        } catch (IOException | RuntimeException e) {
            route.agent().complain("cannot serve " + wanted + " on " + managed.uri() + ": " + QuietLog.describe(e));
        }
    }
}
