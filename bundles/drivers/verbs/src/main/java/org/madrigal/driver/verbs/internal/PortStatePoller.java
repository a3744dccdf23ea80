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
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.VerbsContext;
import org.madrigal.driver.verbs.internal.work.DriverThread;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects changes of a port by reading sysfs every second. A verbs event only triggers an earlier read, since umad
 * reports no events, some devices omit some events, and verbs may be unavailable.
 */
final class PortStatePoller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PortStatePoller.class);
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int READS_PER_FULL_READ = 10;

    private final SelectedPort selected;
    private final PortName port;
    private final Sysfs sysfs;
    private final Supplier<Optional<VerbsContext>> verbs;
    private final LoopQueue loopQueue;
    private final BiConsumer<LocalPort, Set<PortEvent>> onLoop;
    private final Poller poller = new Poller();
    private final DriverThread worker;
    private LocalPort known;
    private int reads;

    PortStatePoller(
            SelectedPort selected,
            LocalPort first,
            Sysfs sysfs,
            Supplier<Optional<VerbsContext>> verbs,
            LoopQueue loopQueue,
            BiConsumer<LocalPort, Set<PortEvent>> onLoop)
            throws IOException {
        this.selected = selected;
        this.sysfs = sysfs;
        this.verbs = verbs;
        this.loopQueue = loopQueue;
        this.onLoop = onLoop;
        known = first;
        port = selected.gsi();
        worker = DriverThread.start(port + "-watcher", loopQueue, this::watch);
    }

    private void watch() throws IOException, InterruptedException {
        Optional<VerbsContext> context = verbs.get();
        poller.watch(context.map(VerbsContext::eventFd).orElse(-1), false, -1);
        boolean prompted = poller.await(PERIOD_NANOS);
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        Set<Integer> raised = new HashSet<>();
        if (prompted) {
            context.orElseThrow().takeEvents(raised::add);
        }
        // A kernel driver that cannot revoke a context waits for our close. Its only sign is that the uverbs node goes.
        boolean removing =
                context.filter(open -> !sysfs.hasVerbsNode(open.node())).isPresent();
        if (removing || raised.contains(Constants.IBV_EVENT_DEVICE_FATAL) || !sysfs.has(port)) {
            throw new IOException(port.device() + " was removed or has failed");
        }
        boolean inFull = prompted || ++reads % READS_PER_FULL_READ == 0;
        if (inFull && selected.hasGainedSmiDevice(sysfs)) {
            throw new IOException(port + " now has an SMI device, and is opened again with it");
        }
        LocalPort now = read(inFull);
        Set<PortEvent> events = PortEvent.between(known, now);
        if (raised.contains(Constants.IBV_EVENT_SM_CHANGE)) {
            events.add(PortEvent.SM_CHANGED);
        }
        if (raised.contains(Constants.IBV_EVENT_CLIENT_REREGISTER)) {
            events.add(PortEvent.CLIENT_REREGISTER);
        }
        known = now;
        if (!events.isEmpty()) {
            loopQueue.postWhenThereIsRoom(() -> onLoop.accept(now, events));
        }
    }

    /** A failed read keeps the last state, since firmware that is busy for a moment is no reason to close the port. */
    private LocalPort read(boolean withPKeys) {
        try {
            return sysfs.local(port, selected.otherPlanes(), withPKeys ? null : known.pKeys());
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
