package org.madrigal.driver.sim.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;

/** Checks what a user asks for, and passes it on to the hardware. */
final class Control implements FabricControl {
    /** Above the words that the fastest link carries. */
    private static final double FASTEST_RISE = 1e11;

    private final Fabric fabric;
    private final Topology topology;

    private record Seen(Guid peer, int peerPort, boolean isPlugged, PortState state, LinkWidth width, LinkSpeed speed)
            implements Link {}

    Control(Fabric fabric, Topology topology) {
        this.fabric = fabric;
        this.topology = topology;
    }

    @Override
    public Map<Guid, String> nodes() {
        Map<Guid, String> names = new LinkedHashMap<>();
        topology.nodes().forEach(node -> names.put(node.guid(), node.name()));
        return names;
    }

    @Override
    public Guid find(String text) {
        return Names.node(topology, text).guid();
    }

    @Override
    public Faults faults() {
        return fabric.injector().faults();
    }

    @Override
    public void inject(Faults faults) {
        fabric.injector().inject(canonical(faults));
    }

    @Override
    public Map<Guid, Faults> nodeFaults() {
        Map<Guid, Faults> faults = new LinkedHashMap<>();
        fabric.nodes().stream()
                .filter(node -> !node.faults().isNone())
                .forEach(node -> faults.put(node.described().guid(), node.faults()));
        return faults;
    }

    @Override
    public void inject(Guid node, Faults faults) {
        fabric.nodes().get(described(node).index()).inject(canonical(faults));
    }

    @Override
    public Link link(Guid node, int port) {
        SimPort near = port(node, port);
        SimPort far = peer(near);
        synchronized (fabric) {
            Rate rate = Rate.of(near);
            Guid peer = far.node().described().guid();
            return new Seen(peer, far.number(), near.cable().plugged(), near.state(), rate.width(), rate.speed());
        }
    }

    @Override
    public void plug(Guid node, int port, boolean plugged) {
        changeCable(port(node, port), cable -> new Cable(plugged, cable.widest(), cable.fastest()));
    }

    @Override
    public void limit(Guid node, int port, LinkWidth widest, LinkSpeed fastest) {
        if (widest == LinkWidth.UNKNOWN || fastest == LinkSpeed.UNKNOWN) {
            throw new IllegalArgumentException("a cable cannot be limited to " + widest + " " + fastest);
        }
        changeCable(port(node, port), cable -> new Cable(cable.plugged(), widest, fastest));
    }

    @Override
    public long counter(Guid node, int port, Counter counter) {
        return port(node, port).counters().read(counter);
    }

    @Override
    public void setCounter(Guid node, int port, Counter counter, long value) {
        port(node, port).counters().set(counter, value);
    }

    @Override
    public void raiseCounter(Guid node, int port, Counter counter, double perSecond) {
        if (!(perSecond >= 0 && perSecond <= FASTEST_RISE)) {
            throw new IllegalArgumentException("a counter rises by 0 to 1e11 a second, not " + perSecond);
        }
        SimPort target = port(node, port);
        synchronized (fabric) {
            target.counters().flowing(target.state() != PortState.DOWN);
            target.counters().raise(counter, Flow.steady(perSecond));
        }
    }

    /** Packets take the quick way past {@link Faults#NONE} itself. */
    private static Faults canonical(Faults faults) {
        return faults.isNone() ? Faults.NONE : faults;
    }

    private void changeCable(SimPort port, UnaryOperator<Cable> change) {
        synchronized (fabric) {
            fabric.links().replaceCable(port, peer(port), change.apply(port.cable()));
        }
    }

    private Node described(Guid node) {
        return topology.node(node).orElseThrow(() -> new IllegalArgumentException("the fabric has no node " + node));
    }

    private SimPort port(Guid node, int number) {
        return fabric.port(described(node).port(number));
    }

    private static SimPort peer(SimPort port) {
        SimPort peer = port.peer();
        if (peer == null) {
            throw new IllegalArgumentException(port.node().described() + " port " + port.number() + " has no cable");
        }
        return peer;
    }
}
