package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortState;

class FaultsTest {
    private static final DirectedRoute TO_HOST_16 = DirectedRoute.of(1, 3, 3, 4, 2, 2);

    final Echo echo = new Echo();

    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", echo);

    final FabricControl control = fabric.control();
    final Lid far = fabric.lid("host-00016");

    @Test
    void theSameSeedLosesTheSamePacketsAndAnotherSeedOthers() {
        assertThat(survivors(7)).isEqualTo(survivors(7)).isNotEqualTo(survivors(8));
    }

    @Test
    void lossIsTakenOnceForAWholeRouteOfAnyKind() {
        control.inject(Faults.NONE.withLoss(20));
        var mixed = new MixedRoute(fabric.lid("spine-04-01"), DirectedRoute.of(2, 2), Lid.of(1));

        // 64% survive both ways.
        for (Destination route : List.of(far, TO_HOST_16, mixed)) {
            assertThat(IntStream.range(0, 1000)
                            .filter(i -> answered(fabric, Echo.smp(route)))
                            .count())
                    .isBetween(590L, 690L);
        }
        assertThat(fabric.drops()).containsOnlyKeys("injected-loss");
    }

    @Test
    void aDelayAppliesOnceEachWay() {
        try (var slow = TestFabric.open("sim:fat-tree?k=4&delay=200us", new Echo())) {
            slow.call(Echo.ping(far));
            assertThat(slow.elapsed()).isEqualTo(Duration.ofNanos(400_000));
            slow.call(Echo.smp(TO_HOST_16));
            assertThat(slow.elapsed()).isEqualTo(Duration.ofNanos(800_000));
        }
    }

    @Test
    void aDuplicatedRequestArrivesTwice() {
        control.inject(Faults.NONE.withDuplicate(100));

        fabric.call(Echo.smp(TO_HOST_16));

        assertThat(echo.heard).hasSize(2);
        assertThat(fabric.drops()).containsOnly(entry("unmatched-response", 3L));
    }

    @Test
    void reorderedPacketsAllArriveButOutOfOrder() {
        control.inject(Faults.NONE.withReorder(30));

        fabric.await(CompletableFuture.allOf(IntStream.range(0, 16)
                .mapToObj(serial -> fabric.port().send(Echo.ping(far, serial)))
                .toArray(CompletableFuture[]::new)));

        List<Long> inOrder = LongStream.range(0, 16).boxed().toList();
        assertThat(echo.heard.stream().map(request -> request.mad().modifier()).toList())
                .containsExactlyInAnyOrderElementsOf(inOrder)
                .isNotEqualTo(inOrder);
    }

    @Test
    void aBusyNodeAnswersBusyWithoutItsAgent() {
        control.inject(control.find("host-00016"), Faults.NONE.withBusy(100));

        assertThat(fabric.call(Echo.ping(far).seeingBusy()).mad().status()).isEqualTo(Status.BUSY);
        assertThat(fabric.call(Echo.smp(TO_HOST_16).seeingBusy()).mad().status())
                .isEqualTo(Status.BUSY);
        assertThat(echo.heard).isEmpty();
        assertThat(fabric.call(Echo.ping(Lid.of(2))).mad().status()).isEqualTo(Status.OK);
    }

    @Test
    void aSilentSwitchStillPassesOnThePacketsOfOthers() {
        control.inject(control.find("leaf-04-02"), Faults.NONE.withLoss(100));

        assertThat(answered(fabric, Echo.ping(fabric.lid("leaf-04-02")))).isFalse();
        assertThat(answered(fabric, Echo.smp(TO_HOST_16.first(5)))).isFalse();
        assertThat(echo.heard).isEmpty();
        assertThat(answered(fabric, Echo.ping(far))).isTrue();
        assertThat(answered(fabric, Echo.smp(TO_HOST_16))).isTrue();
    }

    @Test
    void theLocalPortHearsOfItsCable() {
        List<PortState> seen = new ArrayList<>();
        PortListener listener = (port, event) -> port.local().ifPresent(local -> seen.add(local.state()));
        fabric.deploy(listener, Map.of(Serves.PORTS, "(port.published=true)"));

        for (boolean plugged : List.of(false, true)) {
            control.plug(control.find("host-00001"), 1, plugged);
            fabric.settle();
        }

        assertThat(seen).containsExactly(PortState.DOWN, PortState.ACTIVE);
    }

    private List<Integer> survivors(int seed) {
        try (var lossy = TestFabric.open("sim:fat-tree?k=4&seed=" + seed, new Echo())) {
            lossy.control().inject(Faults.NONE.withLoss(30));
            return IntStream.range(0, 100)
                    .filter(i -> answered(lossy, Echo.ping(far)))
                    .boxed()
                    .toList();
        }
    }

    private static boolean answered(TestFabric on, Request<?> request) {
        return on.await(on.port().send(request).handle((reply, failure) -> failure == null));
    }
}
