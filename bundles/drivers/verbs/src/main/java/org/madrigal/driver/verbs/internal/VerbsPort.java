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
import org.madrigal.driver.verbs.internal.host.Choice;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.ud.Context;
import org.madrigal.driver.verbs.internal.umad.KernelQueuePair;
import org.madrigal.driver.verbs.internal.umad.Umad;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.driver.verbs.internal.work.Mailbox;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The port as the core sees it. It works with umad alone: verbs add further queue pairs and prompt events. */
final class VerbsPort implements DriverPort, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(VerbsPort.class);

    private final Choice choice;
    private final Sysfs sysfs;
    private final Mailbox mailbox;
    private final EventLoop loop;
    private final Map<Class<?>, Object> hardware;
    private final Optional<KernelQueuePair> smi;
    private final KernelQueuePair gsi;
    private final Cleanup resources;
    private volatile Optional<Context> verbs = Optional.empty();
    private @Nullable PortHost host;
    private LocalPort local;

    VerbsPort(Choice choice, Sysfs sysfs, Mailbox mailbox, EventLoop loop) throws IOException {
        this.choice = choice;
        this.sysfs = sysfs;
        this.mailbox = mailbox;
        this.loop = loop;
        local = sysfs.local(choice.gsi(), null);
        hardware = sysfs.counters(choice.gsi())
                .map(counters -> Map.<Class<?>, Object>of(CounterHardware.class, counters))
                .orElse(Map.of());
        try (var opened = new Cleanup()) {
            gsi = new KernelQueuePair(umad(choice.gsi(), 1), this::pass);
            opened.add(gsi::close);
            smi = KernelQueuePair.smi(umad(choice.smi(), 0));
            smi.ifPresent(queuePair -> opened.add(queuePair::close));
            resources = opened.keep();
        }
        try {
            verbs();
        } catch (IOException e) {
            LOG.info("{} has no further queue pairs, and its changes are polled for: {}", choice.gsi(), e.getMessage());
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
        (madClass.isSmp() ? smi.orElseThrow(() -> new IOException(choice.gsi() + " has no QP0")) : gsi)
                .listen(madClass, method);
    }

    /** Any thread may ask. */
    Optional<Context> verbsIfOpen() {
        return verbs;
    }

    void changed(LocalPort now, Set<PortEvent> events) {
        local = now;
        events.forEach(host()::changed);
    }

    /**
     * A write to a RoCE peer that is not there takes a second, and meanwhile the kernel holds up all that comes in for the
     * descriptor. So the peer is looked for through verbs first. One that is being answered has just been found.
     */
    private void pass(Outbound send, Runnable write) {
        Optional<IOException> objection = choice.objection(send.destination());
        if (objection.isPresent()) {
            send.failed(objection.get());
        } else if (choice.isRoce() && !send.mad().isResponse() && verbs.isPresent()) {
            verbs.get().whenResolved(send, write);
        } else {
            write.run();
        }
    }

    private Context verbs() throws IOException {
        if (verbs.isEmpty()) {
            verbs = Optional.of(new Context(choice, sysfs, mailbox, loop));
        }
        return verbs.get();
    }

    private Umad umad(PortName port, int qp) throws IOException {
        String node = sysfs.umadNode(port);
        return new Umad(LibUmad.load(), port, node, qp, mailbox, this::host);
    }

    private PortHost host() {
        return Objects.requireNonNull(host);
    }

    @Override
    public void close() {
        verbs.ifPresent(Context::close);
        resources.close();
    }
}
