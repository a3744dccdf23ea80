package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.runtime.internal.window.InFlight;
import org.madrigal.runtime.internal.window.Window;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;

/** Discovery beside another sender with OpenSM's window, on switches with little room for SMPs. */
class Vl15Test {
    private int inFlight;
    private int mostInFlight;

    @ParameterizedTest
    @ValueSource(strings = {"0", "200us"})
    void discoveryMakesNoSwitchDropAnSmpOfItsOwnOrOfTheManager(String delay) {
        try (TestFabric fabric = open("sim:fat-tree?k=8&vl15=8&delay=" + delay)) {
            var stop = new AtomicBoolean();
            MadPort manager = fabric.port("host-00002");
            Request<NodeInfo> poll = Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1, 5));
            var sweeping = Window.run(
                    4,
                    () -> stop.get() ? null : InFlight.of(manager.nonBlocking().send(poll)));

            assertThat(discover(fabric).topology().nodes()).hasSize(208);
            stop.set(true);
            fabric.await(sweeping);
            assertThat(fabric.drops()).isEmpty();
        }
    }

    @Test
    void theWindowWidensWhereTheWayIsLongAndNothingQueues() {
        try (TestFabric fabric = open("sim:fat-tree?k=8&vl15=8&delay=2ms")) {
            discover(fabric);

            assertThat(mostInFlight).isGreaterThan(16);
            assertThat(fabric.drops()).isEmpty();
        }
    }

    @Test
    void deadNodesDoNotHoldTheNarrowWindow() {
        try (TestFabric fabric = open("sim:fat-tree?k=8&vl15=8")) {
            IntStream.rangeClosed(2, 21)
                    .forEach(host -> fabric.control()
                            .inject(fabric.control().find("host-%05d".formatted(host)), Faults.NONE.withLoss(100)));

            assertThat(discover(fabric).problems()).hasSize(20);
            assertThat(fabric.elapsed()).isLessThan(Duration.ofSeconds(5));
        }
    }

    private TestFabric open(String uri) {
        TestFabric fabric = TestFabric.open(uri, new Sma());
        Snooper count = packet -> {
            inFlight += packet.isOutbound() ? 1 : -1;
            mostInFlight = Math.max(mostInFlight, inFlight);
        };
        fabric.deploy(count, Map.of(Serves.PORTS, "(port.published=true)"));
        return fabric;
    }

    private static Discovered discover(TestFabric fabric) {
        return fabric.await(new DirectedDiscovery(fabric.clock(), () -> MKeyMap.EMPTY)
                .start(fabric.port(), DiscoveryOptions.DEFAULT.withWindow(64))
                .result());
    }
}
