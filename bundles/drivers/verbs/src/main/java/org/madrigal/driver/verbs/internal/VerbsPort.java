package org.madrigal.driver.verbs.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.driver.verbs.internal.abi.LibUmad;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.VerbsContext;
import org.madrigal.driver.verbs.internal.umad.KernelQueuePair;
import org.madrigal.driver.verbs.internal.umad.Umad;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The port as the core sees it. It needs only umad; verbs add further queue pairs and asynchronous events. */
final class VerbsPort implements DriverPort, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(VerbsPort.class);

    private final SelectedPort selected;
    private final Sysfs sysfs;
    private final LoopQueue loopQueue;
    private final EventLoop loop;
    private final Map<Class<?>, Object> hardware;
    private final Optional<KernelQueuePair> smi;
    private final KernelQueuePair gsi;
    private final Cleanup resources;
    private volatile Optional<VerbsContext> verbs = Optional.empty();
    private @Nullable PortHost host;
    private LocalPort local;

    VerbsPort(SelectedPort selected, Sysfs sysfs, LoopQueue loopQueue, EventLoop loop) throws IOException {
        this.selected = selected;
        this.sysfs = sysfs;
        this.loopQueue = loopQueue;
        this.loop = loop;
        local = sysfs.local(selected.gsi(), null);
        hardware = sysfs.counters(selected.gsi())
                .map(counters -> Map.<Class<?>, Object>of(CounterHardware.class, counters))
                .orElse(Map.of());
        try (var opened = new Cleanup()) {
            gsi = new KernelQueuePair(umad(selected.gsi(), 1), this::checkThenWrite);
            opened.add(gsi::close);
            smi = KernelQueuePair.smi(umad(selected.smi(), 0));
            smi.ifPresent(queuePair -> opened.add(queuePair::close));
            resources = opened.keep();
        }
        try {
            verbs();
        } catch (IOException e) {
            LOG.info(
                    "{} has no further queue pairs, and its changes are polled for: {}",
                    selected.gsi(),
                    e.getMessage());
        }
    }

    void attachTo(DeviceHost core) {
        host = core.attach(this, true);
    }

    @Override
    public LocalPort local() {
        return local;
    }

    @Override
    public List<DriverQueuePair> queuePairs() {
        return Stream.<DriverQueuePair>concat(smi.stream(), Stream.of(gsi)).toList();
    }

    @Override
    public DriverQueuePair openQueuePair() throws IOException {
        return verbs().openQueuePair(host());
    }

    @Override
    public Map<Class<?>, Object> hardware() {
        return hardware;
    }

    @Override
    public void listen(MadClass madClass, Method method) throws IOException {
        (madClass.isSmp() ? smi.orElseThrow(() -> new IOException(selected.gsi() + " has no QP0")) : gsi)
                .listen(madClass, method);
    }

    /** The verbs context, if it could be opened. Any thread may call this. */
    Optional<VerbsContext> verbsIfOpen() {
        return verbs;
    }

    void changed(LocalPort now, Set<PortEvent> events) {
        local = now;
        events.forEach(host()::changed);
    }

    /**
     * A umad write to an absent RoCE peer blocks for a second, and the kernel blocks reads of that descriptor
     * meanwhile. So the peer's address is first resolved through verbs. A response skips that, since its peer has just
     * been heard from.
     */
    private void checkThenWrite(Outbound send, Runnable write) {
        Optional<IOException> addressError = selected.addressError(send.destination());
        if (addressError.isPresent()) {
            send.failed(addressError.get());
        } else if (selected.isRoce() && !send.mad().isResponse() && verbs.isPresent()) {
            verbs.get().whenResolved(send, write);
        } else {
            write.run();
        }
    }

    private VerbsContext verbs() throws IOException {
        if (verbs.isEmpty()) {
            verbs = Optional.of(new VerbsContext(selected, sysfs, loopQueue, loop));
        }
        return verbs.get();
    }

    private Umad umad(PortName port, int qp) throws IOException {
        String node = sysfs.umadNode(port);
        return new Umad(LibUmad.load(), port, node, qp, loopQueue, this::host);
    }

    private PortHost host() {
        return Objects.requireNonNull(host);
    }

    @Override
    public void close() {
        verbs.ifPresent(VerbsContext::close);
        resources.close();
    }
}
