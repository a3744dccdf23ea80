package org.madrigal.driver.verbs.internal;

import java.io.IOException;
import java.util.Optional;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.driver.jnr.internal.Poller;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.VerbsContext;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.driver.verbs.internal.work.LoopQueue;

/** An open port of this host. The loop sleeps on its completion channel, and the driver's threads wake it. */
final class VerbsDevice implements Device, Device.Waiter {
    private final Poller poller;
    private final LoopQueue loopQueue;
    private final VerbsPort port;
    private final Cleanup resources;

    VerbsDevice(SelectedPort selected, Sysfs sysfs, DeviceHost core) throws IOException {
        try (var opened = new Cleanup()) {
            poller = new Poller();
            opened.add(poller::close);
            loopQueue = new LoopQueue(poller::wake);
            port = new VerbsPort(selected, sysfs, loopQueue, core.loop());
            opened.add(port::close);
            opened.add(
                    new PortStatePoller(selected, port.local(), sysfs, port::verbsIfOpen, loopQueue, port::changed)
                            ::close);
            port.attachTo(core);
            resources = opened.keep();
        }
    }

    @Override
    public boolean isSimulated() {
        return false;
    }

    @Override
    public boolean poll() throws IOException {
        boolean worked = loopQueue.deliver();
        Optional<VerbsContext> verbs = port.verbsIfOpen();
        return (verbs.isPresent() && verbs.get().poll()) || worked;
    }

    @Override
    public Optional<Waiter> waiter() {
        return Optional.of(this);
    }

    @Override
    public void await(long nanos) throws IOException {
        Optional<VerbsContext> verbs = port.verbsIfOpen();
        poller.watch(verbs.map(VerbsContext::completionFd).orElse(-1), false, -1);
        if (poller.await(nanos)) {
            verbs.orElseThrow().takeNotifications();
        }
    }

    @Override
    public void wake() {
        poller.wake();
    }

    @Override
    public void close() {
        resources.close();
    }
}
