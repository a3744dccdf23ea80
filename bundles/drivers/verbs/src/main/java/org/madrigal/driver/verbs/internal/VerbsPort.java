package org.madrigal.driver.verbs.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
import org.madrigal.api.internal.hardware.RequestClaims;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.LibUmad;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.VerbsContext;
import org.madrigal.driver.verbs.internal.umad.KernelQueuePair;
import org.madrigal.driver.verbs.internal.umad.SmiQueuePair;
import org.madrigal.driver.verbs.internal.umad.Umad;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.Mad;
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
    private final Optional<SmiQueuePair> smi;
    private final KernelQueuePair gsi;
    private final Cleanup resources;
    private volatile Optional<VerbsContext> verbs = Optional.empty();
    private @Nullable PortHost host;
    private LocalPort local;
    private boolean closed;

    VerbsPort(SelectedPort selected, Sysfs sysfs, LoopQueue loopQueue, EventLoop loop) throws IOException {
        this.selected = selected;
        this.sysfs = sysfs;
        this.loopQueue = loopQueue;
        this.loop = loop;
        local = sysfs.local(selected.gsi(), selected.otherPlanes(), null);
        Map<Class<?>, Object> parts = new HashMap<>(Map.of(RequestClaims.class, (RequestClaims) this::claim));
        sysfs.counters(selected.gsi()).ifPresent(counters -> parts.put(CounterHardware.class, counters));
        hardware = Map.copyOf(parts);
        try (var opened = new Cleanup()) {
            gsi = new KernelQueuePair(umad(selected.gsi(), 1), this::checkThenWrite, this::whyRefused);
            opened.add(gsi::close);
            smi = SmiQueuePair.open(selected, plane -> umad(plane, 0), this::requiresGrh);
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

    /** On RoCE the core could not look a GID up, and the caller gives it. */
    @Override
    public boolean requiresGrh() {
        return !selected.isRoce() && verbs.isPresent() && verbs.get().requiresGrh();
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
        if (madClass.isSmp()) {
            smi.orElseThrow(() -> new IOException(selected.gsi() + " has no QP0"))
                    .listen(madClass, method);
        } else {
            gsi.listen(madClass, method);
        }
    }

    /** The verbs context, if it could be opened. Any thread may call this. */
    Optional<VerbsContext> verbsIfOpen() {
        return verbs;
    }

    void changed(LocalPort now, Set<PortEvent> events) {
        local = now;
        try {
            if (verbs.isPresent()) {
                verbs.get().usePKeyIndex(now.defaultPKeyIndex().orElse(0));
            }
        } catch (IOException e) {
            loopQueue.lost(e);
        }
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

    /** A port can open before its verbs device is there, and only verbs say that it needs a GRH. So they are tried again. */
    private Optional<String> whyRefused(Mad mad, int errno) {
        if (errno != Constants.EINVAL || !selected.isSmDisabled() || verbs.isPresent()) {
            return Optional.empty();
        }
        try {
            return verbs().requiresGrh()
                    ? Optional.of("the port needs a GRH, which later sends get")
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of("a virtual function may need a GRH, which only verbs can tell, and " + e.getMessage());
        }
    }

    private CompletableFuture<Void> claim(MadClass madClass, Method method) {
        var claimed = new CompletableFuture<Void>();
        loop.execute(() -> {
            try {
                if (closed) {
                    throw new IOException(selected.gsi() + " was closed");
                }
                listen(madClass, method);
                claimed.complete(null);
            } catch (IOException e) {
                claimed.completeExceptionally(e);
            }
        });
        return claimed;
    }

    private VerbsContext verbs() throws IOException {
        if (verbs.isEmpty()) {
            verbs = Optional.of(new VerbsContext(selected, sysfs, loopQueue, loop));
            verbs.get().usePKeyIndex(local.defaultPKeyIndex().orElse(0));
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
        closed = true;
        verbs.ifPresent(VerbsContext::close);
        resources.close();
    }
}
