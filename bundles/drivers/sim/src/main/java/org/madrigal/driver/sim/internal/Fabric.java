package org.madrigal.driver.sim.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/** A whole simulated subnet, as one device. Its monitor guards every change to a setting. */
final class Fabric implements Device {
    private final EventLoop loop;
    private final List<SimNode> nodes;
    private final Map<Guid, SimPort> byPortGuid = new HashMap<>();
    private final Arrivals arrivals;
    private final FaultInjector injector;
    private final Transit transit;
    private final StandInManager manager;
    private final Links links;
    private final FabricControl control;
    private final ManagedSubnet subnet;
    private volatile boolean closed;

    /** Comes up as hardware does: links trained, and nothing configured. */
    Fabric(Topology topology, EventLoop loop, long seed) {
        this.loop = loop;
        long start = loop.nanoTime();
        DoubleSupplier seconds = () -> (loop.nanoTime() - start) / 1e9;
        var defaults = new PowerOnDefaults();
        var wiring = new Wiring(topology.nodes().stream()
                .mapToInt(node -> Wiring.idsFor(node.portCount()))
                .sum());
        nodes = topology.nodes().stream()
                .map(node -> new SimNode(node, defaults, wiring, seconds))
                .toList();
        for (Node node : topology.nodes()) {
            node.ports().forEach(end -> end.peer().ifPresent(peer -> port(end).cableTo(port(peer))));
            node.endPorts().forEach(end -> byPortGuid.putIfAbsent(port(end).guid(), port(end)));
        }
        arrivals = new Arrivals(loop);
        injector = new FaultInjector(seed, arrivals);
        transit = new Transit(byPortGuid, new Forwarding(wiring), injector);
        manager = new StandInManager(nodes, this::port);
        links = new Links(manager);
        control = new Control(this, topology);
        subnet = new Subnet(this, topology);
    }

    void attach(DeviceHost host, SimPort published) {
        for (SimNode node : nodes) {
            for (SimPort port : node.endPorts()) {
                new EndPort(this, port).attach(host, port == published);
            }
        }
    }

    List<SimNode> nodes() {
        return nodes;
    }

    SimPort port(Port described) {
        return nodes.get(described.node().index()).port(described.number());
    }

    long nanoTime() {
        return loop.nanoTime();
    }

    /** For calls to the core, which takes them on its loop alone. */
    void onLoop(Runnable task) {
        if (!closed) {
            loop.execute(() -> {
                if (!closed) {
                    task.run();
                }
            });
        }
    }

    Transit transit() {
        return transit;
    }

    FaultInjector injector() {
        return injector;
    }

    StandInManager manager() {
        return manager;
    }

    Links links() {
        return links;
    }

    ManagedSubnet subnet() {
        return subnet;
    }

    FabricControl control() {
        return control;
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public boolean poll() {
        return arrivals.deliver();
    }

    @Override
    public void close() {
        closed = true;
        arrivals.close();
    }
}
