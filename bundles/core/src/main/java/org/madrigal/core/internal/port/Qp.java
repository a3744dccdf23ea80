package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A queue pair: its count of posted sends, the backlog behind them, and its receive list. */
final class Qp {
    private static final Logger LOG = LoggerFactory.getLogger(Qp.class);

    /** How many packets one queue pair handles before the next has its turn. */
    private static final int TURN = 32;

    final Port port;
    private final DriverQueuePair driver;
    private final int number;
    private final QpLimits limits;
    private final int offloads;
    private final Deque<Received> receiveList = new ArrayDeque<>(0);
    private @Nullable FairQueue<Posting> backlog;
    private @Nullable RmppLink rmpp;
    private int posted;
    private int arrivals;
    private boolean ready;
    private volatile boolean open = true;

    Qp(Port port, DriverQueuePair driver) {
        this.port = port;
        this.driver = driver;
        number = driver.number();
        limits = driver.limits();
        offloads = driver.offloads().stream().mapToInt(Qp::bit).sum();
    }

    int number() {
        return number;
    }

    int qKey() {
        return driver.qKey();
    }

    QpLimits limits() {
        return limits;
    }

    boolean offloads(DriverQueuePair.Offload step) {
        return (offloads & bit(step)) != 0;
    }

    boolean isOpen() {
        return open;
    }

    void post(Posting packet) {
        if (posted < limits.sendDepth() && deferred() == 0) {
            handToDriver(packet);
            return;
        }
        if (backlog == null) {
            backlog = new FairQueue<>();
        }
        int limit = port.settings().backlog();
        if (backlog.sizeOf(packet.owner) >= limit) {
            port.counters.drop(Drop.BACKLOG_FULL);
            packet.abort(new IOException(limit + " sends of " + packet.owner + " already wait for QP" + number()));
            return;
        }
        if (backlog.size() == 0) {
            LOG.debug("The send queue of QP{} is full, so sends wait their turn", number());
        }
        backlog.add(packet.owner, packet);
        port.counters.count(Counter.PACKETS_DEFERRED);
    }

    /** Takes a packet out of the backlog, if it is still there. */
    void withdraw(Posting packet) {
        if (backlog != null) {
            backlog.remove(packet.owner, packet);
        }
    }

    void sendCompleted() {
        posted--;
        if (deferred() > 0) {
            askForTurn();
        }
    }

    /** Changes with each packet that comes. */
    int arrivals() {
        return arrivals;
    }

    void receive(Received packet) {
        arrivals++;
        if (receiveList.size() >= limits.receiveDepth()) {
            port.counters.drop(Drop.RECEIVE_LIST_FULL);
            return;
        }
        receiveList.add(packet);
        askForTurn();
    }

    void takeTurn() {
        ready = false;
        while (open && backlog != null && backlog.size() > 0 && posted < limits.sendDepth()) {
            handToDriver(Objects.requireNonNull(backlog.poll()));
        }
        for (int i = 0; i < TURN && !receiveList.isEmpty(); i++) {
            Received packet = receiveList.remove();
            Loop.guard(() -> ReceivePath.fromDriver(this, packet));
        }
        if (!receiveList.isEmpty()) {
            askForTurn();
        }
    }

    /** This queue pair's RMPP engine, or null while there is no RMPP bundle. */
    Segmentation.@Nullable Engine rmpp() {
        Segmentation service = port.device.rmpp.serving();
        if (rmpp == null && service != null) {
            rmpp = new RmppLink(this, service);
        }
        return rmpp == null ? null : rmpp.engine();
    }

    boolean isInRmppTransfer() {
        return rmpp != null && rmpp.engine().isBusy();
    }

    /** Forgets all that is queued. The transactions behind it must have been flushed. */
    void close() {
        open = false;
        closeRmpp();
        receiveList.clear();
        backlog = null;
    }

    void closeInDriver() {
        driver.close();
    }

    /** Read from other threads, where a count that is a moment old does no harm. */
    PortReport.QueueReport report() {
        return new Depths(number(), limits, posted, deferred(), receiveList.size());
    }

    @SuppressWarnings("EnumOrdinal") // A mask that is never stored.
    private static int bit(DriverQueuePair.Offload step) {
        return 1 << step.ordinal();
    }

    private int deferred() {
        FairQueue<Posting> waiting = backlog;
        return waiting == null ? 0 : waiting.size();
    }

    private void handToDriver(Posting packet) {
        posted++;
        port.counters.count(Counter.PACKETS_SENT);
        port.snoop(this, true, packet.mad(), packet.destination());
        try {
            driver.send(packet);
        } catch (RuntimeException e) {
            packet.failed(new IOException("the driver failed: " + e, e));
        }
    }

    private void askForTurn() {
        if (!ready) {
            ready = true;
            port.device.enqueue(this);
        }
    }

    void closeRmpp() {
        RmppLink old = rmpp;
        rmpp = null;
        if (old != null) {
            Loop.guard(old.engine()::close);
        }
    }

    private record Depths(int number, QpLimits limits, int posted, int deferred, int received)
            implements PortReport.QueueReport {}
}
