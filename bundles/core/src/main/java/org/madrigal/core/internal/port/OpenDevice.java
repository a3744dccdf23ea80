package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.driver.PortUri;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.agents.Candidate;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.HoldQueue;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.device.ReadyList;
import org.madrigal.core.internal.device.RmppEngines;
import org.madrigal.core.internal.hosting.Observer;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.receive.Delivery;
import org.madrigal.core.internal.receive.Dispatcher;
import org.madrigal.core.internal.receive.ReceivePath;
import org.madrigal.core.internal.receive.ReplyCache;
import org.madrigal.core.internal.receive.RmppLink;
import org.madrigal.core.internal.send.Redirectors;
import org.madrigal.core.internal.send.SendPath;
import org.madrigal.core.internal.send.Transactions;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.NodeInfo;

/** One opening of a device. It joins the stages of a MAD's way, which all end when the device does. */
final class OpenDevice implements DeviceHost, Loop.Source {
    private final ManagedPort managed;
    private final Whiteboard whiteboard;
    private final DeviceContext context;
    private final RmppEngines rmpp;
    private final Redirectors redirectors;
    private final ReplyCache replies;
    private final Transactions transactions;
    private final Delivery delivery;
    private final ReceivePath receivePath;
    private final List<DevicePort> ports = new ArrayList<>();
    private final Set<Claim> listeningFor = new HashSet<>();
    private @Nullable Device device;
    private Device.@Nullable Waiter waiter;
    private @Nullable DevicePort published;
    private boolean simulated;

    OpenDevice(ManagedPort managed, Whiteboard whiteboard, Owner coreOwner) {
        this.managed = managed;
        this.whiteboard = whiteboard;
        Loop loop = managed.loop();
        context = new DeviceContext(
                managed.uri(),
                loop,
                managed::settings,
                whiteboard.snoopers(),
                whiteboard.keys(),
                coreOwner,
                new HoldQueue(loop),
                new ReadyList());
        // RMPP is an owner apart from the core, so that a long transfer takes turns with the core's short answers.
        var rmppOwner = new Owner("RMPP", coreOwner.completions());
        rmpp = new RmppEngines(context, whiteboard.segmentation(), qp -> rmppLink(qp, rmppOwner));
        redirectors = new Redirectors(context, whiteboard.redirection(), this::view);
        replies = new ReplyCache(loop);
        var sendPath =
                new SendPath(context, whiteboard.directedRouting(), rmpp, this::view, this::deliverLocally, replies);
        transactions = new Transactions(context, sendPath, redirectors, managed.clients());
        delivery =
                new Delivery(transactions, new Dispatcher(context, whiteboard.agents(), replies, sendPath, this::view));
        receivePath = new ReceivePath(context, whiteboard.directedRouting(), rmpp, sendPath, delivery);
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
    }

    @Override
    public EventLoop loop() {
        return context.loop();
    }

    @Override
    public PortHost attach(DriverPort driverPort, boolean isPublished) {
        if (device != null || (isPublished && published != null)) {
            throw new IllegalStateException("ports are attached while the device opens, and one of them is published");
        }
        var port = new DevicePort(context, driverPort, managed.counters(isPublished), this::properties);
        ports.add(port);
        if (isPublished) {
            published = port;
        }
        return new DriverEvents(port);
    }

    /** Empties the receive lists before the device is polled again. */
    @Override
    public boolean poll() throws IOException {
        boolean polled = Objects.requireNonNull(device).poll();
        boolean drained = context.ready().drain(receivePath);
        return polled || drained;
    }

    @Override
    public Device.@Nullable Waiter waiter() {
        return waiter;
    }

    @Override
    public void lost(Throwable cause) {
        managed.deviceLost(cause);
    }

    Transactions transactions() {
        return transactions;
    }

    DevicePort published() {
        return Objects.requireNonNull(published);
    }

    boolean has(DevicePort port) {
        return port.device().equals(context);
    }

    List<MadPort> views(Owner owner) {
        return ports.stream().map(port -> view(port, owner)).toList();
    }

    int portCount() {
        return ports.size();
    }

    boolean isSimulated() {
        return simulated;
    }

    void announce(DevicePort port, PortEvent event) {
        for (Observer<PortListener> observer : whiteboard.listeners()) {
            if (port.isSelectedBy(observer.ports())
                    && !observer.offer(listener -> listener.changed(view(port, observer.owner()), event), loop())) {
                port.counters().drop(Drop.LISTENER_QUEUE_FULL);
            }
        }
    }

    void whiteboardChanged() {
        ports.forEach(DevicePort::forgetFilterResults);
        redirectors.followService();
        rmpp.followService();
        whiteboard
                .agents()
                .table()
                .routes()
                .filter(route -> published().isSelectedBy(route.ports()))
                .forEach(this::listen);
        context.held().release();
    }

    /** Closes a further queue pair, and flushes the sends on it. */
    void close(Qp further) {
        if (further.isOpen()) {
            transactions.flush(further, "QP" + further.number() + " was closed");
            rmpp.close(further);
            further.port().close(further);
        }
    }

    void close(String cause) {
        // With the queue pairs closed first, a flushed request's place in a window starts no other.
        ports.forEach(DevicePort::close);
        transactions.flushAll(cause);
        rmpp.close();
        redirectors.close();
        replies.close();
        context.held().clear();
        context.loop().guard(Objects.requireNonNull(device)::close);
    }

    /** A view of the published port follows it when its device is opened again. */
    private MadPort view(DevicePort port, Owner owner) {
        return new PortView(managed, port.equals(published) ? null : port, owner, false);
    }

    private Segmentation.Link rmppLink(Qp qp, Owner owner) {
        return new RmppLink(qp, owner, transactions, delivery);
    }

    private void deliverLocally(Qp qp, Received smp) {
        delivery.deliver(qp, smp, true);
    }

    private Map<String, Object> properties(DevicePort port) {
        LocalPort local = port.local();
        Map<String, Object> properties = managed.configuredProperties();
        properties.put(MadPort.SIMULATED, simulated);
        properties.put(MadPort.PUBLISHED, port.equals(published));
        properties.put(
                MadPort.HARDWARE,
                port.driver().hardware().keySet().stream()
                        .map(Class::getSimpleName)
                        .toList());
        properties.put(MadPort.NODE_GUID, local.node().get(NodeInfo.NODE_GUID).toString());
        properties.put(MadPort.PORT_GUID, local.node().get(NodeInfo.PORT_GUID).toString());
        properties.put(MadPort.NODE_NAME, local.nodeName());
        properties.put(MadPort.NODE_TYPE, local.node().nodeType().name().toLowerCase(Locale.ROOT));
        return properties;
    }

    private void listen(Candidate.Route route) {
        var wanted = new Claim(route.claim().madClass(), route.claim().method(), OptionalInt.empty());
        if (listeningFor.contains(wanted)) {
            return;
        }
        try {
            published().driver().listen(wanted.madClass(), wanted.method());
            listeningFor.add(wanted);
        } catch (Throwable e) {
            route.agent().complain("cannot serve " + wanted + " on " + managed.uri() + ": " + Causes.describe(e));
        }
    }

    /** What the driver says of one port. */
    private final class DriverEvents implements PortHost {
        private final DevicePort port;

        DriverEvents(DevicePort port) {
            this.port = port;
        }

        @Override
        public void received(Received packet) {
            port.received(packet);
        }

        @Override
        public void unanswered(Mad request) {
            loop().execute(() -> transactions.onUnanswered(port, request));
        }

        @Override
        public void changed(PortEvent event) {
            port.refresh();
            announce(port, event);
        }

        @Override
        public void dropped(String reason) {
            port.counters().drop(reason);
        }
    }
}
