package org.madrigal.driver.sim.internal.device;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.driver.sim.internal.hardware.Cable;
import org.madrigal.driver.sim.internal.hardware.CounterRate;
import org.madrigal.driver.sim.internal.hardware.LinkRate;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;

/** Checks what a user asks for, and passes it on to the hardware. */
final class SimFabricControl implements FabricControl {
    /** More words a second than the fastest link carries. */
    private static final double FASTEST_RISE = 1e11;

    private final Simulation sim;
    private final boolean copy;

    private record LinkStatus(
            Guid peer, int peerPort, boolean isPlugged, PortState state, LinkWidth width, LinkSpeed speed)
            implements Link {}

    SimFabricControl(Simulation sim, boolean copy) {
        this.copy = copy;
        this.sim = sim;
    }

    @Override
    public Map<Guid, String> nodes() {
        Map<Guid, String> names = new LinkedHashMap<>();
        sim.fabric.topology().nodes().forEach(node -> names.put(node.guid(), node.name()));
        return names;
    }

    @Override
    public Guid find(String text) {
        return NodeNames.one(sim.fabric.topology(), text).guid();
    }

    @Override
    public Faults faults() {
        synchronized (sim) {
            return sim.injector.faults();
        }
    }

    @Override
    public void inject(Faults faults) {
        synchronized (sim) {
            sim.injector.inject(canonical(faults));
        }
    }

    @Override
    public Map<Guid, Faults> nodeFaults() {
        synchronized (sim) {
            Map<Guid, Faults> faults = new LinkedHashMap<>();
            sim.fabric.nodes().stream()
                    .filter(node -> !node.faults().isNone())
                    .forEach(node -> faults.put(node.described().guid(), node.faults()));
            return faults;
        }
    }

    @Override
    public void inject(Guid node, Faults faults) {
        synchronized (sim) {
            sim.fabric.node(node).inject(canonical(faults));
        }
    }

    @Override
    public Link link(Guid node, int port) {
        synchronized (sim) {
            SimPort near = port(node, port);
            SimPort far = peer(near);
            LinkRate rate = LinkRate.of(near);
            Guid peer = far.node().described().guid();
            return new LinkStatus(peer, far.number(), near.cable().plugged(), near.state(), rate.width(), rate.speed());
        }
    }

    @Override
    public void plug(Guid node, int port, boolean plugged) {
        changeCable(port(node, port), cable -> new Cable(plugged, cable.widest(), cable.fastest(), cable.furthest()));
    }

    @Override
    public void limit(Guid node, int port, LinkWidth widest, LinkSpeed fastest) {
        if (widest == LinkWidth.UNKNOWN || fastest == LinkSpeed.UNKNOWN) {
            throw new IllegalArgumentException("a cable cannot be limited to " + widest + " " + fastest);
        }
        changeCable(port(node, port), cable -> new Cable(cable.plugged(), widest, fastest, cable.furthest()));
    }

    @Override
    public void stall(Guid node, int port, PortState furthest) {
        if (!EnumSet.of(PortState.INITIALIZE, PortState.ARMED, PortState.ACTIVE).contains(furthest)) {
            throw new IllegalArgumentException("a link cannot stall in the state " + furthest);
        }
        changeCable(port(node, port), cable -> new Cable(cable.plugged(), cable.widest(), cable.fastest(), furthest));
    }

    @Override
    public long counter(Guid node, int port, Counter counter) {
        synchronized (sim) {
            return port(node, port).counters().read(counter);
        }
    }

    @Override
    public void setCounter(Guid node, int port, Counter counter, long value) {
        synchronized (sim) {
            port(node, port).counters().set(counter, value);
        }
    }

    @Override
    public void raiseCounter(Guid node, int port, Counter counter, double perSecond) {
        synchronized (sim) {
            if (!(perSecond >= 0 && perSecond <= FASTEST_RISE)) {
                throw new IllegalArgumentException("a counter rises by 0 to 1e11 a second, not " + perSecond);
            }
            SimPort target = port(node, port);
            target.counters().linkIsUp(target.state() != PortState.DOWN);
            target.counters().raise(counter, CounterRate.steady(perSecond));
        }
    }

    /** The fault injector skips its work only for the very object {@link Faults#NONE}. */
    private static Faults canonical(Faults faults) {
        return faults.isNone() ? Faults.NONE : faults;
    }

    private void changeCable(SimPort port, UnaryOperator<Cable> change) {
        synchronized (sim) {
            sim.links.replaceCable(port, peer(port), change.apply(port.cable()));
        }
    }

    private SimPort port(Guid node, int number) {
        return sim.fabric.port(sim.fabric.node(node).described().port(number));
    }

    private static SimPort peer(SimPort port) {
        SimPort peer = port.peer();
        if (peer == null) {
            throw new IllegalArgumentException(port.node().described() + " port " + port.number() + " has no cable");
        }
        return peer;
    }

    @Override
    public boolean isCopy() {
        return copy;
    }
}
