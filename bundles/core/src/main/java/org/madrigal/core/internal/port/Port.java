package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.stats.Counters;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.core.internal.stats.QuietLog;
import org.madrigal.core.internal.whiteboard.Observer;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.core.internal.whiteboard.PortFilter;
import org.madrigal.core.internal.whiteboard.Slot;
import org.madrigal.core.internal.whiteboard.Whiteboard;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.NodeInfo;

/** One port of an open device: its queue pairs, and the state that its transactions share. */
final class Port implements PortHost {
    private static final QuietLog LOG = new QuietLog(Port.class);

    final OpenDevice device;
    final DriverPort driver;
    final Counters counters;

    /** For sends that nobody waits for. */
    final Posting.Listener unwatched = this::lostSend;

    private final boolean published;
    private final List<Qp> queuePairs = new CopyOnWriteArrayList<>();
    private final Map<String, Boolean> filterResults = new HashMap<>(0);
    private volatile LocalPort local;

    // Shortcuts past the list and the map, which in a large simulated fabric are seldom in the processor's cache.
    private final @Nullable Qp smi;
    private final @Nullable Qp gsi;
    private @Nullable PortFilter lastSelectedBy;

    private @Nullable Windows windows;
    private @Nullable Redirection redirection;
    private Redirection.@Nullable Redirector redirector;

    Port(OpenDevice device, DriverPort driver, boolean published, Counters counters) {
        this.device = device;
        this.driver = driver;
        this.published = published;
        this.counters = counters;
        local = driver.local();
        driver.queuePairs().forEach(this::adopt);
        smi = search(0);
        gsi = search(1);
    }

    @Override
    public void received(Received packet) {
        Qp qp = queuePair(packet.localQp());
        if (qp == null) {
            counters.drop(Drop.WRONG_QUEUE_PAIR);
        } else {
            qp.receive(packet);
        }
    }

    @Override
    public void unanswered(Mad request) {
        loop().execute(() -> device.transactions.onUnanswered(this, request));
    }

    @Override
    public void changed(PortEvent event) {
        local = driver.local();
        forgetFilters();
        announce(event);
    }

    @Override
    public void dropped(String reason) {
        counters.drop(reason);
    }

    void announce(PortEvent event) {
        for (Observer<PortListener> observer : whiteboard().listeners()) {
            if (isSelectedBy(observer.ports())
                    && !observer.offer(listener -> listener.changed(view(observer.owner()), event), loop())) {
                counters.drop(Drop.LISTENER_QUEUE_FULL);
            }
        }
    }

    void snoop(Qp qp, boolean outbound, Mad mad, Address remote) {
        List<Observer<Snooper>> snoopers = whiteboard().snoopers();
        if (snoopers.isEmpty()) {
            return;
        }
        for (Observer<Snooper> observer : snoopers) {
            if (isSelectedBy(observer.ports())) {
                var packet = new Snooped(qp, outbound, mad, remote);
                if (!observer.offer(snooper -> snooper.snoop(packet), mad.length())) {
                    counters.drop(Drop.SNOOPER_QUEUE_FULL);
                }
            }
        }
    }

    /** To where the request came from, with its P_Key index and SL. */
    void reply(Qp qp, Owner owner, Mad response, Received request) {
        new Posting(qp, owner, response, request.source(), unwatched).start();
    }

    /** Holds work while a protocol bundle is being updated. False if it cannot wait. */
    boolean awaitSuccessor(Slot<?> protocol, Runnable retry) {
        return device.waitingRoom.hold(retry, Mad.SIZE, protocol.awaitedUntil());
    }

    boolean isSelectedBy(PortFilter filter) {
        if (filter.selectsAll() || filter.equals(lastSelectedBy)) {
            return true;
        }
        boolean selected = filterResults.computeIfAbsent(filter.text(), text -> filter.selects(properties()));
        lastSelectedBy = selected ? filter : lastSelectedBy;
        return selected;
    }

    private void forgetFilters() {
        filterResults.clear();
        lastSelectedBy = null;
    }

    /** Any thread may ask. */
    Map<String, Object> properties() {
        LocalPort now = local;
        Map<String, Object> properties = device.managed.configuredProperties();
        properties.put(MadPort.SIMULATED, device.isSimulated());
        properties.put(MadPort.PUBLISHED, published);
        properties.put(
                MadPort.HARDWARE,
                driver.hardware().keySet().stream().map(Class::getSimpleName).toList());
        properties.put(MadPort.NODE_GUID, now.node().get(NodeInfo.NODE_GUID).toString());
        properties.put(MadPort.PORT_GUID, now.node().get(NodeInfo.PORT_GUID).toString());
        properties.put(MadPort.NODE_NAME, now.nodeName());
        properties.put(MadPort.NODE_TYPE, now.node().nodeType().name().toLowerCase(Locale.ROOT));
        return properties;
    }

    Qp adopt(DriverQueuePair queuePair) {
        var qp = new Qp(this, queuePair);
        queuePairs.add(qp);
        return qp;
    }

    void close(Qp further) {
        if (queuePairs.remove(further) && further.isOpen()) {
            device.transactions.flush(further, "QP" + further.number() + " was closed");
            further.close();
            further.closeInDriver();
        }
    }

    /** Any thread may ask. */
    @Nullable
    Qp queuePair(int number) {
        return switch (number) {
            case 0 -> smi;
            case 1 -> gsi;
            default -> search(number);
        };
    }

    private @Nullable Qp search(int number) {
        for (Qp qp : queuePairs) {
            if (qp.number() == number) {
                return qp;
            }
        }
        return null;
    }

    List<Qp> queuePairs() {
        return queuePairs;
    }

    Windows windows() {
        if (windows == null) {
            windows = new Windows(this::settings);
        }
        return windows;
    }

    /** Null while there is no redirect bundle. */
    Redirection.@Nullable Redirector redirector() {
        dropStaleRedirector();
        Redirection service = whiteboard().redirection().get();
        if (redirector == null && service != null) {
            redirector = service.attach(view(coreOwner()));
            redirection = service;
        }
        return redirector;
    }

    void protocolsChanged() {
        forgetFilters();
        dropStaleRedirector();
    }

    void close() {
        queuePairs.forEach(Qp::close);
        closeRedirector();
    }

    /** A view of the published port follows it when its device is opened again. */
    MadPort view(Owner owner) {
        return new PortView(device.managed, published ? null : this, owner, false);
    }

    LocalPort local() {
        return local;
    }

    EventLoop loop() {
        return device.loop();
    }

    Whiteboard whiteboard() {
        return device.managed.whiteboard;
    }

    PortSettings settings() {
        return device.managed.settings();
    }

    Owner coreOwner() {
        return device.managed.coreOwner;
    }

    private void dropStaleRedirector() {
        if (redirection != null
                && !redirection.equals(whiteboard().redirection().get())) {
            closeRedirector();
        }
    }

    private void closeRedirector() {
        if (redirector != null) {
            Loop.guard(redirector::close);
        }
        redirector = null;
        redirection = null;
    }

    private void lostSend(IOException cause) {
        counters.drop(Drop.SEND_FAILED);
        LOG.warn("A reply or forwarded SMP was lost on " + device.managed.uri() + ": " + QuietLog.describe(cause));
    }
}
