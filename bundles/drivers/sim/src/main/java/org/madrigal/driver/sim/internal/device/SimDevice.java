package org.madrigal.driver.sim.internal.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.driver.sim.internal.transport.DeliveryQueue;
import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;

/** A whole simulated subnet, as one device. */
public final class SimDevice implements Device {
    private final Simulation sim;
    private final FabricControl control;

    public SimDevice(Fabric fabric, EventLoop loop, long seed, int vl15Capacity, boolean copy) {
        sim = new Simulation(fabric, loop, seed, vl15Capacity);
        control = new SimFabricControl(sim, copy);
    }

    public FabricControl control() {
        return control;
    }

    /** Has the built-in SM configure the fabric. Call it before {@link #attach}, or never. */
    public void startManager(Map<Port, Lid> lids, SimPort smPort) {
        synchronized (sim) {
            sim.manager.configure(lids, smPort);
        }
    }

    /** Hands every end port to the core. */
    public void attach(DeviceHost core, SimPort published) {
        Map<SimPort, NodeHardware> registers = new HashMap<>();
        Map<Class<?>, Object> shared = new HashMap<>(Map.of(FabricControl.class, control));
        List<SimDriverPort> ports = new ArrayList<>();
        synchronized (sim) {
            if (sim.manager.port().isPresent()) {
                shared.put(ManagedSubnet.class, new SimManagedSubnet(sim, registers));
            }
            sim.fabric.endPorts().forEach(port -> {
                var endPort = new SimDriverPort(sim, port, shared);
                ports.add(endPort);
                registers.put(port, endPort.registers());
            });
        }
        ports.forEach(port -> port.attach(core, published));
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public boolean poll() {
        List<DeliveryQueue.Arrival> due;
        synchronized (sim) {
            due = sim.deliveries.takeDue();
        }
        for (DeliveryQueue.Arrival arrival : due) {
            arrival.receiver().host().received(arrival.packet());
        }
        return !due.isEmpty();
    }

    @Override
    public void close() {
        sim.close();
    }
}
