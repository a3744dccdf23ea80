package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.discovery.internal.OpenSmKeys;
import org.madrigal.client.sa.internal.BundleClient;
import org.madrigal.client.sa.internal.SharedClient;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.testkit.Deployment;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SmInfo;

class SweepingTest extends MonitorTestBase {
    @Test
    void withNoIntervalNothingIsSentUnasked() {
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.subnet.changed();
        bench.fabric.advance(Duration.ofHours(1));
        assertThat(bench.sent).isEmpty();

        bench.silence("host-00009", true);
        bench.sweep();
        bench.sent.clear();
        bench.fabric.advance(Duration.ofHours(1));
        assertThat(bench.sent).isEmpty();
    }

    @Test
    void wideErrorCountersTakeOneRequestForEachPort() {
        bench.sweep();
        assertThat(bench.sent(MadClass.PM)).hasSize(NODES + LINKED_PORTS);

        assertThat(bench.sweepCounters().requests()).isEqualTo(bench.sent.size());
        assertThat(bench.sent(MadClass.PM)).hasSize(LINKED_PORTS);
    }

    @Test
    void theOnlySmpsOfAQuietSweepAskTheManagerAndWhoHasEachSwitchsLid() {
        IntStream.rangeClosed(1, 16)
                .forEach(host -> bench.set("host-%05d".formatted(host), 1, Counter.RCV_DATA, 1_000_000L * host));
        bench.sweep();
        bench.sweepCounters();

        assertThat(bench.sent(MadClass.DIRECTED_SMP))
                .extracting(Mad::attributeId)
                .containsExactly(SmInfo.TYPE.id());
        assertThat(bench.sent(MadClass.SMP))
                .extracting(Mad::attributeId)
                .hasSize(20)
                .containsOnly(NodeInfo.TYPE.id());
    }

    @Test
    void nodesThatIgnoreSmpsToTheirLidsAreReadAndCostNoTime() {
        bench.override("*", Routes.of(MadClass.SMP).onGet(NodeInfo.TYPE, exchange -> {}));
        bench.sweep();
        bench.sweepCounters();
        Snapshot later = bench.sweepCounters();

        assertThat(later.ports()).allMatch(PortStatus::isCurrent);
        assertThat(later.duration()).isLessThan(Duration.ofMillis(100));
        assertThat(bench.sweepCounters().discovered()).isEqualTo(later.discovered());
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "512, 2"})
    void olderNodesTakeAsFewRequestsAsTheyAllow(int capabilities, int perPort) {
        bench.limitCapabilities(capabilities);
        bench.sweep();

        bench.sweepCounters();

        assertThat(bench.sent(MadClass.PM)).hasSize(perPort * LINKED_PORTS);
    }

    @Test
    void theRateIsLimited() {
        bench.configure("rate", 10);
        bench.sweep();

        Snapshot slow = bench.sweepCounters();
        assertThat(slow.duration().toMillis()).isCloseTo(100L * slow.requests(), within(300L));
    }

    @Test
    void nodesKnownToBeDeadCostNoTime() {
        bench.configure("rate", 0);
        bench.control.inject(Faults.NONE.withDelay(Duration.ofMillis(1)));
        bench.sweep();
        Duration healthy = bench.sweepCounters().duration();
        bench.silence("host-00009", true);
        bench.override(HOST, Routes.of(MadClass.PM).onGet(PortCountersExtended.TYPE, it -> {}));
        assertThat(bench.sweepCounters().findings()).hasSize(2);

        assertThat(bench.sweepCounters().duration()).isLessThanOrEqualTo(healthy);
        assertThat(bench.last().findings()).hasSize(2);
    }

    @Test
    void backgroundSweepsKeepTheirIntervalAndDiscoverAtTheirs() {
        bench.configure("intervalSeconds", 15.0);
        bench.fabric.advance(Duration.ofSeconds(290));
        assertThat(bench.subnet.history(bench.guid(LEAF), 1)).hasSize(19);
        assertThat(bench.last().discovered()).isEqualTo(Bench.START);

        bench.fabric.advance(Duration.ofSeconds(15));
        assertThat(bench.last().discovered()).isEqualTo(Bench.START.plusSeconds(300));
    }

    @Test
    void aBurstOfChangesIsOneEarlySweep() {
        bench.configure("intervalSeconds", 600.0);
        bench.fabric.advance(Duration.ofSeconds(10));
        bench.control.plug(bench.guid(LEAF), 2, false);
        IntStream.range(0, 50).forEach(report -> bench.subnet.changed());

        bench.fabric.advance(Duration.ofSeconds(60));

        assertThat(bench.last().discovered()).isEqualTo(Bench.START.plusSeconds(12));
        assertThat(bench.subnet.history(bench.guid(LEAF), 1)).hasSize(1);
        assertThat(bench.last().findings()).hasSize(1);
    }

    @Test
    void backgroundSweepsNoticeARepairLongBeforeTheNextDiscovery() {
        bench.configure("intervalSeconds", 15.0);
        List<Consumer<Boolean>> faults = List.of(
                broken -> bench.control.plug(bench.guid(LEAF), 2, !broken), broken -> bench.silence(HOST, broken));
        for (Consumer<Boolean> fault : faults) {
            bench.fabric.advance(Duration.ofSeconds(1));
            fault.accept(true);
            bench.fabric.advance(Duration.ofSeconds(30));
            assertThat(bench.last().findings()).hasSize(1);

            fault.accept(false);
            bench.fabric.advance(Duration.ofSeconds(20));
            assertThat(bench.last().findings()).isEmpty();
        }
    }

    @Test
    void lossAndBusyRaiseNothingButTheLoss() {
        bench.configure("retries", 5);
        bench.control.inject(
                Faults.NONE.withLoss(2).withBusy(5).withDuplicate(5).withReorder(10));

        for (int sweep = 0; sweep < 5; sweep++) {
            assertThat(bench.sweep().ports()).hasSize(LINKED_PORTS);
        }
        assertThat(bench.subnet.events())
                .extracting(event -> event.finding().kind())
                .containsExactly(Finding.Kind.MAD_LOSS);
    }

    @Test
    void callersThatComeDuringASweepShareTheNext() {
        bench.control.inject(Faults.NONE.withDelay(Duration.ofMillis(1)));
        CompletableFuture<Snapshot> first = bench.subnet.sweep();
        bench.fabric.advance(Duration.ofMillis(5));
        CompletableFuture<Snapshot> second = bench.subnet.sweep();
        CompletableFuture<Snapshot> third = bench.subnet.sweep();
        bench.subnet.sweep().cancel(true);

        assertThat(bench.fabric.await(second))
                .isSameAs(bench.fabric.await(third))
                .isNotSameAs(first.join());
    }

    @Test
    void stoppingEndsTheSweepAndTellsWhoWaits() {
        bench.configure("rate", 10);
        CompletableFuture<Snapshot> sweep = bench.subnet.sweep();
        bench.fabric.advance(Duration.ofSeconds(1));

        bench.subnet.close();
        bench.fabric.settle();
        bench.sent.clear();
        bench.fabric.advance(Duration.ofMinutes(1));

        assertThat(bench.sent).isEmpty();
        assertThatThrownBy(sweep::join).hasMessageContaining("has stopped");
    }

    @Test
    void shardsShareThePortsAndFindingsWithNoneTwice() {
        bench.control.limit(bench.guid(LEAF), 3, LinkWidth.X1, LinkSpeed.HDR);
        List<End> ports = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (int shard = 1; shard <= 3; shard++) {
            bench.configure("shard", shard + "/3");
            bench.sweep();
            Snapshot part = bench.sweepCounters();
            assertThat(part.ports())
                    .hasSizeBetween(20, 44)
                    .hasSize(bench.sent(MadClass.PM).size());
            part.ports().forEach(status -> ports.add(End.of(status.port())));
            findings.addAll(part.findings());
        }

        assertThat(ports).hasSize(LINKED_PORTS).doesNotHaveDuplicates();
        assertThat(findings).hasSize(1);
    }

    @Test
    void aProtectedNodeNeedsTheKeyWhichNoResultHolds() {
        bench.setPortInfo(
                HOST, info -> info.with(PortInfo.M_KEY, 0x8badf00d12345678L).with(PortInfo.M_KEY_PROTECT_BITS, 2));
        assertThat(bench.sweep().findings()).singleElement().asString().contains("silent-node", LEAF, "M_Key");

        bench.configure("_mKey", "0x8badf00d12345678");

        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.status(HOST, 1).port().info().orElseThrow().get(PortInfo.M_KEY))
                .isZero();
    }

    @Test
    void aWrongSettingStopsTheSweepsAndIsNamedWithoutTheKey() {
        bench.configure("_mKey", "0xsecret");

        assertThatThrownBy(bench::sweep)
                .hasMessage(".mKey is not an unsigned number of up to 64 bits")
                .hasNoCause();
        assertThat(bench.sent).isEmpty();
        assertThatThrownBy(() -> Bench.settings(Map.of("shard", "0/2"))).hasMessageContaining("from 1 to n, not '0/2'");
        assertThatThrownBy(() -> Bench.settings(Map.of("_problem", "line 1: window must be a number")))
                .hasMessage("line 1: window must be a number");
    }

    @Test
    void aFabricWithNoSubnetManagerIsDiscoveredAndSaysWhyItHasNoCounters(@TempDir Path folder) {
        try (var unmanaged = new Bench("sim:fat-tree?k=4&sm=none", folder)) {
            assertThat(unmanaged.sweep().ports())
                    .hasSize(LINKED_PORTS)
                    .allMatch(it -> it.state() == PortStatus.State.INACTIVE);

            assertThat(unmanaged.subnet.warnings()).singleElement().asString().contains("subnet manager");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aFlappingLinkDoesNotKeepTheFabricUnderDiscoveryNorHideAnotherFault(int port) {
        bench.configure("intervalSeconds", 15.0);
        bench.fabric.advance(Duration.ofSeconds(1));
        Set<Instant> discoveries = new HashSet<>();
        for (int flap = 0; flap < 850; flap++) {
            bench.control.plug(bench.guid(LEAF), port, flap % 2 == 1);
            bench.subnet.changed();
            bench.fabric.advance(Duration.ofMillis(700));
            discoveries.add(bench.last().discovered());
        }
        assertThat(discoveries).as("in ten minutes").hasSizeBetween(10, 17);
        assertThat(bench.kinds()).contains("link-flapping").doesNotContain("silent-node");

        bench.control.plug(bench.guid("host-00009"), 1, false);
        bench.fabric.advance(Duration.ofSeconds(20));
        assertThat(bench.last().findings()).anyMatch(finding -> finding.concerns(bench.guid("host-00009")));
    }

    @Test
    void eachPortIsAskedWithItsOwnKeyAsOpenSmsFilesChange(@TempDir Path cache) throws IOException {
        Topology fabric = bench.sweep().topology();
        Files.write(
                cache.resolve("neighbors"),
                Ports.all(fabric)
                        .map(port -> "%s:%d %s:%d"
                                .formatted(
                                        port.guid(),
                                        port.number(),
                                        port.peer().orElseThrow().guid(),
                                        port.peer().orElseThrow().number()))
                        .toList());
        Files.write(
                cache.resolve("guid2lid"),
                Ports.endPorts(fabric)
                        .map(port -> "%s 0x%2$04x 0x%2$04x"
                                .formatted(port.guid(), port.lid().value()))
                        .toList());
        Path file = Files.writeString(cache.resolve("guid2mkey"), "");
        bench.keys = new OpenSmKeys(file.toString());
        StringBuilder lines = new StringBuilder();
        for (int host = 2; host <= 3; host++) {
            long key = 0x5ec2e700L + host;
            bench.setPortInfo(
                    "host-0000" + host, info -> info.with(PortInfo.M_KEY, key).with(PortInfo.M_KEY_PROTECT_BITS, 2));
            lines.append("%s 0x%016x\n\n"
                    .formatted(bench.status("host-0000" + host, 1).port().guid(), key));
        }
        assertThat(bench.sweep().findings()).hasSize(2);

        Files.writeString(file, lines);
        assertThat(bench.sweep().findings()).isEmpty();
        bench.set(HOST, 1, Counter.RCV_DATA, 0);
        assertThat(bench.sweepCounters().duration())
                .as("with an SMP to its LID")
                .isLessThan(Duration.ofMillis(100));
    }

    @Test
    void thePlanesOfAnXdrPortAreNoDuplicates(@TempDir Path folder) throws IOException {
        Path net = Files.writeString(folder.resolve("planes.net"), """
                Hca 1 "local"
                [1] "leaf"[1]

                Hca 2 "gpu"
                [1] "leaf"[2]
                [2] "leaf"[3]

                Switch 4 "leaf"
                [1] "local"[1]
                [2] "gpu"[1]
                [3] "gpu"[2]
                """);
        try (var xdr = new Bench("sim:" + net, folder.resolve("state"))) {
            Port first =
                    xdr.sweep().topology().node(xdr.guid("gpu")).orElseThrow().port(1);
            xdr.override(
                    "gpu",
                    Routes.of(MadClass.DIRECTED_SMP)
                            .onGet(
                                    NodeInfo.TYPE,
                                    it -> it.reply(it.port()
                                            .local()
                                            .orElseThrow()
                                            .node()
                                            .with(NodeInfo.PORT_GUID, first.guid())))
                            .onGet(PortInfo.TYPE, it -> it.reply(first.info().orElseThrow())));

            assertThat(xdr.sweep().findings()).isEmpty();
            assertThat(xdr.status("gpu", 2).port().lid()).isEqualTo(first.lid());
            assertThat(xdr.status("gpu", 1).isCurrent()).isTrue();
        }
    }

    @Test
    void countersAreAskedForOnTheServiceLevelOfASettingOrOfTheSasPath() {
        Map<Lid, Integer> levels = new HashMap<>();
        Snooper requests = packet -> {
            if (packet.isOutbound()
                    && packet.mad().madClass().equals(MadClass.PM)
                    && !packet.mad().isResponse()) {
                levels.put(packet.remote().lid(), packet.remote().serviceLevel());
            }
        };
        bench.fabric.deploy(requests, Map.of(Serves.PORTS, "(port.published=true)"));
        bench.configure("serviceLevel", "3");
        bench.sweep();
        assertThat(levels.values()).hasSize(NODES).containsOnly(3);

        var shared = new SharedClient(bench.fabric.clock(), bench.fabric.clock(), (agent, properties) -> () -> {});
        bench.saClient = new BundleClient(shared);
        Lid host = bench.fabric.lid(HOST);
        PathRecord path = PathRecord.TYPE.zero().with(PathRecord.DLID, host).with(PathRecord.SL, 5);
        Deployment torus = bench.override(
                "host-00001",
                Routes.of(MadClass.SA).on(Method.GET_TABLE, it -> it.replyTable(PathRecord.TYPE, List.of(path))));
        bench.configure("serviceLevel", "SA");
        bench.sweep();
        assertThat(levels).containsEntry(host, 5).containsEntry(bench.fabric.lid(LEAF), 0);

        torus.close();
        bench.runSm(false);
        bench.sweep();
        assertThat(levels).containsEntry(host, 5);
        assertThat(bench.subnet.warnings()).singleElement().asString().contains("service levels are old");
    }
}
