package org.madrigal.core.internal.device;

import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.core.internal.hosting.Observer;
import org.madrigal.core.internal.hosting.PortFilter;
import org.madrigal.core.internal.stats.Counters;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** One port of an open device: its queue pairs, what it is, and its counters. */
public final class DevicePort {
    private final DeviceContext device;
    private final DriverPort driver;
    private final Counters counters;
    private final Function<DevicePort, Map<String, Object>> describe;
    private final List<Qp> queuePairs = new CopyOnWriteArrayList<>();
    private final Map<String, Boolean> filterResults = new HashMap<>(0);
    private volatile LocalPort local;

    /** The last argument gives the service properties that port filters are matched against. */
    public DevicePort(
            DeviceContext device,
            DriverPort driver,
            Counters counters,
            Function<DevicePort, Map<String, Object>> describe) {
        this.device = device;
        this.driver = driver;
        this.counters = counters;
        this.describe = describe;
        local = driver.local();
        driver.queuePairs().forEach(this::adopt);
    }

    public DeviceContext device() {
        return device;
    }

    public DriverPort driver() {
        return driver;
    }

    public Counters counters() {
        return counters;
    }

    /** Any thread may ask. */
    public LocalPort local() {
        return local;
    }

    /** Any thread may ask. */
    public Map<String, Object> properties() {
        return describe.apply(this);
    }

    /** Puts a packet from the driver on its queue pair's receive list. */
    public void received(Received packet) {
        Qp qp = queuePair(packet.localQp());
        if (qp == null) {
            counters.drop(Drop.WRONG_QUEUE_PAIR);
        } else {
            qp.receive(packet);
        }
    }

    /** Reads the port's state, LID and name from the driver again. */
    public void refresh() {
        local = driver.local();
        forgetFilterResults();
    }

    public boolean isSelectedBy(PortFilter filter) {
        return filter.selectsAll()
                || filterResults.computeIfAbsent(filter.text(), text -> filter.selects(properties()));
    }

    /** Keeps the results from growing with every filter that was ever published. */
    public void forgetFilterResults() {
        filterResults.clear();
    }

    /** Shows a packet to the snoopers of this port. */
    public void snoop(Qp qp, boolean outbound, Mad mad, Address remote) {
        if (device.snoopers().isEmpty()) {
            return;
        }
        for (Observer<Snooper> observer : device.snoopers()) {
            if (isSelectedBy(observer.ports())) {
                var packet = new SnoopedPacket(
                        Instant.now(), device.uri(), local, qp.number(), outbound, remote, mad, device.keys());
                if (!observer.offer(snooper -> snooper.snoop(packet), mad.length())) {
                    counters.drop(Drop.SNOOPER_QUEUE_FULL);
                }
            }
        }
    }

    /** Any thread may ask. */
    public List<Qp> queuePairs() {
        return queuePairs;
    }

    /** Any thread may ask. */
    public @Nullable Qp queuePair(int number) {
        for (Qp qp : queuePairs) {
            if (qp.number() == number) {
                return qp;
            }
        }
        return null;
    }

    public Qp openQueuePair() throws IOException {
        return adopt(driver.openQueuePair());
    }

    /** Closes a further queue pair, in the driver too. */
    public void close(Qp further) {
        queuePairs.remove(further);
        further.close();
        device.loop().guard(further::closeInDriver);
    }

    /** Forgets all that is queued, before the device is closed. */
    public void close() {
        queuePairs.forEach(Qp::close);
    }

    private Qp adopt(DriverQueuePair queuePair) {
        var qp = new Qp(this, queuePair);
        queuePairs.add(qp);
        return qp;
    }
}
