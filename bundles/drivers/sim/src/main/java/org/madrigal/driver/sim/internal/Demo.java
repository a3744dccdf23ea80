package org.madrigal.driver.sim.internal;

import java.util.Objects;
import java.util.SplittableRandom;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.driver.sim.internal.hardware.CounterRate;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.hardware.LinkRate;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** The fabric of {@code sim:}: a small fat tree with traffic on every link, and one of each common fault. */
final class Demo {
    private static final int RADIX = 6;
    private static final double WORDS_PER_PACKET = 512;
    private static final double MEAN_LOAD = 0.5;

    private Demo() {}

    static Topology topology() {
        return FatTree.of(RADIX);
    }

    /** Call it before the device is attached, while no other thread can reach the fabric. */
    static void addFaultsAndTraffic(Fabric fabric, FabricControl control, long seed) {
        control.limit(control.find("leaf-02-01"), 4, LinkWidth.X1, LinkSpeed.HDR);
        control.limit(control.find("host-00023"), 1, LinkWidth.X4, LinkSpeed.EDR);
        control.plug(control.find("spine-05-02"), 6, false);

        var random = new SplittableRandom(seed);
        fabric.nodes().forEach(node -> node.externalPorts().forEach(port -> addTraffic(port, random)));

        Guid noisy = control.find("leaf-03-02");
        control.raiseCounter(noisy, 5, Counter.SYMBOL_ERRORS, 4);
        control.raiseCounter(noisy, 5, Counter.RCV_ERRORS, 0.5);
        control.raiseCounter(noisy, 5, Counter.LINK_ERROR_RECOVERIES, 0.02);

        Guid congested = control.find("leaf-04-03");
        control.raiseCounter(congested, 2, Counter.XMIT_WAIT, 2e8);
        control.raiseCounter(congested, 2, Counter.XMIT_DISCARDS, 0.2);

        // Only its counter tells of this link's flapping, so that an idle fabric needs no timer.
        control.raiseCounter(control.find("leaf-06-01"), 1, Counter.LINK_DOWNED, 0.05);
    }

    /** Adds traffic to one direction of a link, at up to the link's capacity. */
    private static void addTraffic(SimPort from, SplittableRandom random) {
        SimPort to = Objects.requireNonNull(from.peer());
        LinkRate rate = LinkRate.of(from);
        double capacity = rate.width().lanes() * rate.speed().dataGbps() * 1e9 / Integer.SIZE;
        var words = new CounterRate(
                capacity * MEAN_LOAD * random.nextDouble(0.05, 1),
                random.nextDouble(0.2, 0.9),
                random.nextDouble(40, 300),
                random.nextDouble(2 * Math.PI));
        CounterRate packets = words.times(1 / WORDS_PER_PACKET);
        from.counters().raise(Counter.XMIT_DATA, words);
        from.counters().raise(Counter.XMIT_PACKETS, packets);
        from.counters().raise(Counter.UNICAST_XMIT_PACKETS, packets);
        to.counters().raise(Counter.RCV_DATA, words);
        to.counters().raise(Counter.RCV_PACKETS, packets);
        to.counters().raise(Counter.UNICAST_RCV_PACKETS, packets);
    }
}
