package org.madrigal.driver.sim.internal.device;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.api.internal.hardware.TrafficCopies;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.driver.sim.internal.transport.Endpoint;
import org.madrigal.driver.sim.internal.transport.FaultInjector;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortInfo;

/** An adapter's port or a switch's port 0, as the core sees it. */
final class SimDriverPort implements DriverPort {
    private static final String DEVICE = "sim0";

    private final Simulation sim;
    private final SimPort port;
    private final NodeRegisters registers;
    private final Map<Class<?>, Object> hardware;
    private final SimQueuePair smi = new SimQueuePair(0);
    private final SimQueuePair gsi = new SimQueuePair(1);
    private @Nullable Endpoint endpoint;
    private List<Integer> otherPlanes = List.of();

    /** @param shared the hardware interfaces that all ports of the fabric have in common */
    SimDriverPort(Simulation sim, SimPort port, Map<Class<?>, Object> shared) {
        this.sim = sim;
        this.port = port;
        registers = new NodeRegisters(sim, port);
        Map<Class<?>, Object> parts = new HashMap<>(shared);
        parts.put(NodeHardware.class, registers);
        parts.put(SmCapability.class, registers);
        var counters = new NodeCounters(sim, port);
        parts.put(CounterHardware.class, counters);
        parts.put(TrafficCopies.class, counters);
        hardware = Map.copyOf(parts);
    }

    void attach(DeviceHost core, SimPort published) {
        otherPlanes =
                port == published ? Planes.outOfReach(port.node().described().port(port.number())) : List.of();
        PortHost host = core.attach(this, port == published);
        synchronized (sim) {
            endpoint = new Endpoint(port, host, smi, gsi);
            sim.transport.attach(endpoint);
            port.onEvent(event -> sim.tellCore(() -> host.changed(event)));
        }
    }

    NodeHardware registers() {
        return registers;
    }

    @Override
    public LocalPort local() {
        synchronized (sim) {
            PortInfo info = port.info();
            return LocalPort.builder(DEVICE, registers.nodeInfo())
                    .nodeName(port.node().described().name())
                    .state(info.state())
                    .lid(info.get(PortInfo.LID), info.get(PortInfo.LMC))
                    .subnetManager(info.get(PortInfo.SM_LID), info.get(PortInfo.SM_SL))
                    .otherPlanes(otherPlanes)
                    .gidPrefix(info.get(PortInfo.GID_PREFIX))
                    .pKeys(port.tables().partitions().toList())
                    .build();
        }
    }

    @Override
    public List<DriverQueuePair> queuePairs() {
        return List.of(smi, gsi);
    }

    @Override
    public DriverQueuePair openQueuePair() {
        synchronized (sim) {
            return endpoint().open(SimQueuePair::new);
        }
    }

    @Override
    public Map<Class<?>, Object> hardware() {
        return hardware;
    }

    @Override
    public LocalAnswer process(Received received) {
        return FaultInjector.awaitsStatus(received.mad()) && isBusy()
                ? new LocalAnswer.Replied(
                        received.mad().response().status(Status.BUSY).build())
                : LocalAnswer.PASSED;
    }

    private boolean isBusy() {
        synchronized (sim) {
            return sim.injector.isBusy(port.node());
        }
    }

    private Endpoint endpoint() {
        return Objects.requireNonNull(endpoint);
    }

    /** A further queue pair has QP1's Q_Key too, since Linux's MAD layer can send no other. */
    private final class SimQueuePair implements DriverQueuePair {
        private final int number;

        SimQueuePair(int number) {
            this.number = number;
        }

        @Override
        public int number() {
            return number;
        }

        @Override
        public boolean hasFlowControl() {
            return !sim.vl15.isLimited();
        }

        @Override
        public void send(Outbound send) {
            try {
                synchronized (sim) {
                    sim.transport.send(endpoint(), this, send);
                }
            } catch (IOException e) {
                send.failed(e);
                return;
            }
            send.sent();
        }

        @Override
        public void close() {
            synchronized (sim) {
                endpoint().close(number);
            }
        }
    }
}
