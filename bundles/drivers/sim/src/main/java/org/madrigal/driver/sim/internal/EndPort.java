package org.madrigal.driver.sim.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortInfo;

/** An adapter's port or a switch's port 0, as the core sees it. */
final class EndPort implements DriverPort {
    private static final String DEVICE = "sim0";
    private static final int LAST_QP = 0xFFFFFE;

    private final Fabric fabric;
    private final SimPort port;
    private final NodeRegisters registers;
    private final Map<Class<?>, Object> hardware;
    private final SimQueuePair smi = new SimQueuePair(0);
    private final SimQueuePair gsi = new SimQueuePair(1);
    private final Map<Integer, SimQueuePair> further = new HashMap<>();
    private int lastOpened = 1;
    private @Nullable PortHost host;

    EndPort(Fabric fabric, SimPort port) {
        this.fabric = fabric;
        this.port = port;
        registers = new NodeRegisters(fabric, port);
        Map<Class<?>, Object> parts = new HashMap<>();
        parts.put(NodeHardware.class, registers);
        parts.put(CounterHardware.class, new NodeCounters(port));
        parts.put(SmCapability.class, registers);
        parts.put(FabricControl.class, fabric.control());
        if (fabric.manager().home().isPresent()) {
            parts.put(ManagedSubnet.class, fabric.subnet());
        }
        hardware = Map.copyOf(parts);
    }

    void attach(DeviceHost core, boolean published) {
        host = core.attach(this, published);
        port.attached(this);
    }

    NodeRegisters registers() {
        return registers;
    }

    SimPort port() {
        return port;
    }

    @Override
    public LocalPort local() {
        PortInfo info = port.info();
        return LocalPort.builder(DEVICE, registers.nodeInfo())
                .nodeName(port.node().described().name())
                .state(info.state())
                .lid(info.get(PortInfo.LID), info.get(PortInfo.LMC))
                .subnetManager(info.get(PortInfo.SM_LID), info.get(PortInfo.SM_SL))
                .gidPrefix(info.get(PortInfo.GID_PREFIX))
                .pKeys(port.tables().partitions().toList())
                .build();
    }

    @Override
    public List<DriverQueuePair> queuePairs() {
        return List.of(smi, gsi);
    }

    @Override
    public DriverQueuePair openQueuePair() {
        // Numbers come round late, so that a stale redirect finds nobody.
        do {
            lastOpened = lastOpened == LAST_QP ? 2 : lastOpened + 1;
        } while (further.containsKey(lastOpened));
        var opened = new SimQueuePair(lastOpened);
        further.put(lastOpened, opened);
        return opened;
    }

    @Override
    public Map<Class<?>, Object> hardware() {
        return hardware;
    }

    @Override
    public LocalAnswer process(Received received) {
        return fabric.injector().isBusy(port.node(), received.mad())
                ? new LocalAnswer.Replied(
                        received.mad().response().status(Status.BUSY).build())
                : LocalAnswer.PASSED;
    }

    @Nullable
    DriverQueuePair queuePair(int number) {
        return switch (number) {
            case 0 -> smi;
            case 1 -> gsi;
            default -> further.get(number);
        };
    }

    void receive(Received packet) {
        if (queuePair(packet.localQp()) == null) {
            dropped(Drop.NO_QUEUE_PAIR);
        } else {
            host().received(packet);
        }
    }

    void dropped(Drop drop) {
        host().dropped(drop.reason());
    }

    void countViolation(IntField<PortInfo> count) {
        synchronized (fabric) {
            port.countViolation(count);
        }
    }

    void announce(PortEvent event) {
        fabric.onLoop(() -> host().changed(event));
    }

    void announceChanges(PortInfo before, PortInfo after) {
        Predicate<Field<PortInfo, ?>> changed = field -> !before.get(field).equals(after.get(field));
        if (changed.test(PortInfo.LID) || changed.test(PortInfo.LMC)) {
            announce(PortEvent.LID_CHANGED);
        }
        if (changed.test(PortInfo.SM_LID) || changed.test(PortInfo.SM_SL)) {
            announce(PortEvent.SM_CHANGED);
        }
        if (changed.test(PortInfo.GID_PREFIX)) {
            announce(PortEvent.IDENTITY_CHANGED);
        }
        if (changed.test(PortInfo.CAPABILITY_MASK)) {
            announce(PortEvent.CAPABILITIES_CHANGED);
        }
        if (changed.test(PortInfo.STATE)) {
            announce(PortEvent.STATE_CHANGED);
        }
    }

    private PortHost host() {
        return Objects.requireNonNull(host);
    }

    /** A further one has QP1's Q_Key too, since that is the only one that Linux's MAD layer can send. */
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
        public void send(Outbound send) {
            try {
                fabric.transit().carry(EndPort.this, this, send);
            } catch (IOException e) {
                send.failed(e);
                return;
            }
            send.sent();
        }

        @Override
        public void close() {
            further.remove(number);
        }
    }
}
