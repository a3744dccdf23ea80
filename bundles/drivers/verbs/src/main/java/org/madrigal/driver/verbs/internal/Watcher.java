package org.madrigal.driver.verbs.internal;

import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.driver.jnr.internal.Poller;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.Context;
import org.madrigal.driver.verbs.internal.work.Mailbox;
import org.madrigal.driver.verbs.internal.work.Worker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices what happens to a port. umad reports no events, not every device raises them all, and verbs may be out of reach:
 * so sysfs is read every second, and an event only brings that forward.
 */
final class Watcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int READS_PER_P_KEY_TABLE = 10;

    private final PortName port;
    private final Sysfs sysfs;
    private final Supplier<Optional<Context>> verbs;
    private final Mailbox mailbox;
    private final BiConsumer<LocalPort, Set<PortEvent>> onLoop;
    private final Poller poller = new Poller();
    private final Worker worker;
    private LocalPort known;
    private int reads;

    Watcher(
            LocalPort first,
            Sysfs sysfs,
            Supplier<Optional<Context>> verbs,
            Mailbox mailbox,
            BiConsumer<LocalPort, Set<PortEvent>> onLoop)
            throws IOException {
        this.sysfs = sysfs;
        this.verbs = verbs;
        this.mailbox = mailbox;
        this.onLoop = onLoop;
        known = first;
        port = new PortName(first.device(), first.number());
        worker = Worker.start(port + "-watcher", mailbox, this::watch);
    }

    private void watch() throws IOException, InterruptedException {
        Optional<Context> context = verbs.get();
        poller.watch(context.map(Context::eventFd).orElse(-1), false, -1);
        boolean prompted = poller.await(PERIOD_NANOS);
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        Set<Integer> raised = new HashSet<>();
        if (prompted) {
            context.orElseThrow().takeEvents(raised::add);
        }
        // A driver that cannot revoke a context keeps its removal waiting for our close, and tells only by this node.
        boolean removing =
                context.filter(open -> !sysfs.hasVerbsNode(open.node())).isPresent();
        if (removing || raised.contains(Constants.IBV_EVENT_DEVICE_FATAL) || !sysfs.has(port)) {
            throw new IOException(port.device() + " was removed or has failed");
        }
        LocalPort now = read(prompted || ++reads % READS_PER_P_KEY_TABLE == 0);
        Set<PortEvent> events = PortEvent.between(known, now);
        if (raised.contains(Constants.IBV_EVENT_SM_CHANGE)) {
            events.add(PortEvent.SM_CHANGED);
        }
        if (raised.contains(Constants.IBV_EVENT_CLIENT_REREGISTER)) {
            events.add(PortEvent.CLIENT_REREGISTER);
        }
        known = now;
        if (!events.isEmpty()) {
            mailbox.postWhenThereIsRoom(() -> onLoop.accept(now, events));
        }
    }

    /** Firmware that is busy for a moment is no reason to close the port. */
    private LocalPort read(boolean withPKeys) {
        try {
            return sysfs.local(port, withPKeys ? null : known.pKeys());
        } catch (IOException e) {
            LOG.debug("Cannot read the state of {}: {}", port, e.getMessage());
            return known;
        }
    }

    @Override
    public void close() {
        worker.stop(poller::wake);
        poller.close();
    }
}
