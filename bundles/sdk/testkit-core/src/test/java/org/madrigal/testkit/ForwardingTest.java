package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.MadException;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.NodeHardware.Table;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;

class ForwardingTest {
    final Echo echo = new Echo();

    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", echo);

    final FabricControl control = fabric.control();
    final Address far = Address.gsi(fabric.lid("host-00016"));

    @Test
    void aPacketCountsOnEachLinkOfAShortestPath() {
        fabric.call(Echo.ping(far));

        // Six links there and six back, and ibsim's 72 words for a MAD.
        assertThat(total(Counter.XMIT_PACKETS)).isEqualTo(12);
        assertThat(total(Counter.RCV_DATA)).isEqualTo(12 * 72);
    }

    @Test
    void trafficBetweenAllHostsUsesEveryCoreLinkAboutEqually() {
        List<String> hosts = control.nodes().values().stream()
                .filter(name -> name.startsWith("host"))
                .toList();
        hosts.forEach(from -> hosts.forEach(to -> fabric.await(fabric.port(from).send(Echo.ping(fabric.lid(to))))));

        // 192 pairs are in different pods, and 16 links lead up to the cores.
        for (int core = 1; core <= 4; core++) {
            for (int port = 1; port <= 4; port++) {
                assertThat(control.counter(control.find("core-00" + core), port, Counter.RCV_PACKETS))
                        .isBetween(16L, 32L);
            }
        }
    }

    @Test
    void aDirectedRouteIsSteppedByEachSwitch() {
        Received reply = fabric.call(Echo.smp(DirectedRoute.of(1, 3, 3, 4)));

        assertThat(Echo.name(reply)).isEqualTo("spine-04-01");
        assertThat(fabric.platform().ports().get(0).otherPorts().counters()).containsEntry("packets-forwarded", 6L);
        assertThat(echo.heard.get(0).entryPort()).isEqualTo(3);
    }

    @Test
    void aMixedRouteGoesByLidAndThenByItsPath() {
        var route = new MixedRoute(fabric.lid("leaf-04-02"), DirectedRoute.of(2), fabric.lid("host-00001"));

        assertThat(Echo.name(fabric.call(Echo.smp(route)))).isEqualTo("host-00016");
    }

    @Test
    void routesGoAroundAPulledCableAndComeBackWithIt() {
        Guid leaf = control.find("leaf-01-01");
        control.plug(leaf, 3, false);
        control.nodes().values().forEach(node -> fabric.call(Echo.ping(fabric.lid(node))));
        assertThat(control.counter(leaf, 3, Counter.XMIT_PACKETS)).isZero();
        assertThat(control.counter(leaf, 3, Counter.LINK_DOWNED)).isOne();

        control.plug(leaf, 3, true);
        control.nodes().values().forEach(node -> fabric.call(Echo.ping(fabric.lid(node))));
        assertThat(control.counter(leaf, 3, Counter.XMIT_PACKETS)).isPositive();
    }

    @Test
    void aPacketForAnUnpluggedHostIsDiscardedByItsSwitch() {
        control.plug(control.find("host-00016"), 1, false);

        assertDropped(far, "link-down");
        assertThat(control.counter(control.find("leaf-04-02"), 2, Counter.XMIT_DISCARDS))
                .isOne();
    }

    @Test
    void aLidThatNobodyHasIsARelayError() {
        assertDropped(Address.gsi(Lid.of(999)), "no-route");
        assertThat(control.counter(control.find("leaf-01-01"), 1, Counter.RCV_SWITCH_RELAY_ERRORS))
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({"2, wrong-lid", "0, wrong-lid", "1, routing-loop", "5, no-route"})
    void packetsGoWhereTheTableSays(int exit, String reason) {
        write(
                "leaf-01-01",
                Table.LINEAR_FORWARDING,
                0,
                LinearForwardingTable.TYPE
                        .zero()
                        .with(LinearForwardingTable.port(far.lid().value()), exit));

        assertDropped(far, reason);
    }

    @Test
    void theReceiverSeesItsOwnIndexOfThePKeyAndTheServiceLevel() {
        write("host-00001", Table.P_KEYS, 1, keys(0xFFFF, 0x0042));
        write("host-00016", Table.P_KEYS, 1, keys(0xFFFF, 0, 0, 0x8042));

        Received reply = fabric.call(Echo.ping(far.withPKeyIndex(1).withServiceLevel(5)));

        assertThat(echo.heard.get(0).source())
                .isEqualTo(Address.gsi(Lid.of(1)).withPKeyIndex(3).withServiceLevel(5));
        assertThat(reply.source().pKeyIndex()).isOne();
    }

    @Test
    void twoLimitedMembersCannotTalk() {
        write("host-00001", Table.P_KEYS, 1, keys(0x7FFF));
        write("host-00016", Table.P_KEYS, 1, keys(0x7FFF));

        assertDropped(far, "p-key-violation");
        assertThat(hardware("host-00016").portInfo(1).get(PortInfo.P_KEY_VIOLATIONS))
                .isOne();
    }

    @Test
    void aSwitchPortThatEnforcesPartitionsStopsOthersButNotSmps() {
        NodeHardware leaf = hardware("leaf-04-02");
        write("leaf-04-02", Table.P_KEYS, 2, keys(0x8042));
        leaf.configure(2, leaf.portInfo(2).with(PortInfo.PARTITION_ENFORCEMENT_OUTBOUND, 1));

        assertDropped(far, "p-key-violation");
        assertThat(control.counter(control.find("leaf-04-02"), 2, Counter.XMIT_CONSTRAINT_ERRORS))
                .isOne();
        assertThat(Echo.name(fabric.call(Echo.smp(far.lid())))).isEqualTo("host-00016");
    }

    @Test
    void aSendWithAnEmptyPKeyEntryFailsAtOnce() {
        assertThatThrownBy(() -> fabric.call(Echo.ping(far.withPKeyIndex(9))))
                .hasMessageContaining("no P_Key at index 9");
    }

    @Test
    void aGlobalRouteHeaderArrivesTurnedRound() {
        fabric.call(Echo.ping(far.withGrh(new Grh(gid("host-00016"), 0, 9, 3, 77))));

        assertThat(echo.heard.get(0).grh()).contains(new Grh(gid("host-00001"), 0, 9, 3, 77));
    }

    @Test
    void aGidAloneFindsItsPortButAnothersGidIsDropped() {
        assertThat(Echo.name(fabric.call(Echo.ping(Address.gsi(gid("host-00007"))))))
                .isEqualTo("host-00007");
        assertDropped(far.withGrh(Grh.to(gid("host-00007"))), "unknown-gid");
    }

    @Test
    void aFurtherQueuePairTakesPacketsWithItsQKeyUntilItCloses() {
        QueuePair opened = fabric.await(fabric.port("host-00016").openQueuePair());
        Address there = far.withQueuePair(opened.number(), opened.qKey());

        assertThat(fabric.call(Echo.ping(there)).source().qp())
                .isEqualTo(opened.number())
                .isGreaterThan(1);
        assertDropped(far.withQueuePair(opened.number(), 0x1234), "q-key-violation");
        assertThat(hardware("host-00016").portInfo(1).get(PortInfo.Q_KEY_VIOLATIONS))
                .isOne();
        opened.close();
        assertDropped(there, "no-queue-pair");
    }

    @Test
    void aBurstFromEveryNodeAtOnceLosesNothing() {
        try (var large = TestFabric.open("sim:fat-tree?k=8", new Echo())) {
            Request<Received> ping = Echo.ping(large.lid("host-00001"));
            var replies = large.control().nodes().values().stream()
                    .map(large::port)
                    .flatMap(port -> Stream.generate(() -> port.send(ping)).limit(20))
                    .toArray(CompletableFuture[]::new);

            large.await(CompletableFuture.allOf(replies));
            assertThat(large.drops()).isEmpty();
        }
    }

    private void assertDropped(Address to, String reason) {
        assertThatThrownBy(() -> fabric.call(Echo.ping(to)))
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.reason()).isEqualTo(MadException.Reason.TIMED_OUT));
        assertThat(fabric.drops()).containsEntry(reason, 1L);
    }

    private long total(Counter counter) {
        long total = 0;
        for (var node : control.nodes().entrySet()) {
            for (int port = 1; port <= (node.getValue().startsWith("host") ? 1 : 4); port++) {
                total += control.counter(node.getKey(), port, counter);
            }
        }
        return total;
    }

    private void write(String node, Table table, int port, Attribute<?> block) {
        hardware(node).write(table, port, 0, block.toPayload());
    }

    private NodeHardware hardware(String node) {
        return fabric.port(node).hardware(NodeHardware.class).orElseThrow();
    }

    private Gid gid(String node) {
        return fabric.port(node).local().orElseThrow().gid();
    }

    private static PKeyTable keys(int... keys) {
        var table = PKeyTable.TYPE.builder();
        IntStream.range(0, keys.length).forEach(index -> table.set(PKeyTable.pKey(index), keys[index]));
        return table.build();
    }
}
