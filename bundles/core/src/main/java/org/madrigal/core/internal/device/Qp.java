package org.madrigal.core.internal.device;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Counters;
import org.madrigal.core.internal.stats.Drop;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A queue pair: its count of posted sends, the backlog behind them, and its receive list. */
public final class Qp {
    private static final Logger LOG = LoggerFactory.getLogger(Qp.class);

    /** How many packets one queue pair handles before the next has its turn. */
    private static final int TURN = 32;

    private final DevicePort port;
    private final DriverQueuePair driver;
    private final int number;
    private final QpLimits limits;
    private final Set<DriverQueuePair.Offload> offloads;
    private final Deque<Received> receiveList = new ArrayDeque<>(0);
    private @Nullable FairQueue<OutboundPacket> backlog;
    private int posted;
    private int arrivals;
    private boolean ready;
    private volatile boolean open = true;

    Qp(DevicePort port, DriverQueuePair driver) {
        this.port = port;
        this.driver = driver;
        number = driver.number();
        limits = driver.limits();
        offloads = driver.offloads();
    }

    public DevicePort port() {
        return port;
    }

    public Counters counters() {
        return port.counters();
    }

    public Loop loop() {
        return port.device().loop();
    }

    public int number() {
        return number;
    }

    public int qKey() {
        return driver.qKey();
    }

    public QpLimits limits() {
        return limits;
    }

    /** Whether the step is done beneath the driver, so that the core must leave it out. */
    public boolean offloads(DriverQueuePair.Offload step) {
        return offloads.contains(step);
    }

    public boolean hasFlowControl() {
        return driver.hasFlowControl();
    }

    /** Any thread may ask. */
    public boolean isOpen() {
        return open;
    }

    /** Hands the packet to the driver, or keeps it in the backlog while the send queue is full. */
    public void post(OutboundPacket packet) {
        if (!open) {
            return;
        }
        if (posted < limits.sendDepth() && deferred() == 0) {
            handToDriver(packet);
            return;
        }
        if (backlog == null) {
            backlog = new FairQueue<>();
        }
        int limit = port.device().settings().get().backlog();
        if (backlog.sizeOf(packet.owner()) >= limit) {
            counters().drop(Drop.BACKLOG_FULL);
            packet.refuse(new IOException(limit + " sends of " + packet.owner() + " already wait for QP" + number));
            return;
        }
        if (backlog.size() == 0) {
            LOG.debug("The send queue of QP{} is full, so sends wait their turn", number);
        }
        backlog.add(packet.owner(), packet);
        counters().count(Counter.PACKETS_DEFERRED);
    }

    /** Takes a packet out of the backlog, if it is still there. */
    public void withdraw(OutboundPacket packet) {
        if (backlog != null) {
            backlog.remove(packet.owner(), packet);
        }
    }

    /** How many packets have come. The count wraps around. */
    public int arrivals() {
        return arrivals;
    }

    /** Read from other threads, where a count that is a moment old does no harm. */
    public PortReport.QueueReport report() {
        return new Depths(number, limits, posted, deferred(), receiveList.size());
    }

    void sendCompleted() {
        posted--;
        if (deferred() > 0) {
            askForTurn();
        }
    }

    void receive(Received packet) {
        arrivals++;
        if (receiveList.size() >= limits.receiveDepth()) {
            counters().drop(Drop.RECEIVE_LIST_FULL);
            return;
        }
        receiveList.add(packet);
        askForTurn();
    }

    void takeTurn(ReadyList.Receiver receiver) {
        ready = false;
        while (backlog != null && backlog.size() > 0 && posted < limits.sendDepth()) {
            handToDriver(Objects.requireNonNull(backlog.poll()));
        }
        for (int i = 0; i < TURN && !receiveList.isEmpty(); i++) {
            try {
                receiver.receive(this, receiveList.remove());
            } catch (Throwable e) {
                loop().failed(e);
            }
        }
        if (!receiveList.isEmpty()) {
            askForTurn();
        }
    }

    void close() {
        open = false;
        receiveList.clear();
        backlog = null;
    }

    void closeInDriver() {
        driver.close();
    }

    private int deferred() {
        FairQueue<OutboundPacket> waiting = backlog;
        return waiting == null ? 0 : waiting.size();
    }

    private void handToDriver(OutboundPacket packet) {
        posted++;
        counters().count(Counter.PACKETS_SENT);
        port.snoop(this, true, packet.mad(), packet.destination());
        try {
            driver.send(packet);
        } catch (Throwable e) {
            packet.failed(new IOException("the driver failed: " + e, e));
        }
    }

    private void askForTurn() {
        if (!ready) {
            ready = true;
            port.device().ready().add(this);
        }
    }

    private record Depths(int number, QpLimits limits, int posted, int deferred, int received)
            implements PortReport.QueueReport {}
}
