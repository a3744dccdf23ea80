package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.monitor.End;
import org.madrigal.monitor.EventFilter;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.testkit.Deployment;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SmInfo;

/** Fabrics on which the cause must be named, and nothing taken for well. */
class BrokenFabricTest {
    private static final String FABRIC = "sim:fat-tree?k=8";
    private static final String LEAF = "leaf-03-02";
    private static final List<String> HOSTS = List.of("host-00037", "host-00038", "host-00039", "host-00040");

    @TempDir
    private Path folder;

    @AutoClose
    private Bench bench;

    @BeforeEach
    void open() {
        bench = new Bench(FABRIC, folder);
    }

    @Test
    void aFabricThatNoSmHasConfiguredHasOneFinding(@TempDir Path other) {
        try (var unmanaged = new Bench(FABRIC + "&sm=none", other)) {
            unmanaged.sweep();
            unmanaged.fabric.advance(Duration.ofMinutes(5));

            assertThat(unmanaged.sweep().findings())
                    .extracting(Finding::severity)
                    .containsExactly(Finding.Severity.CRITICAL);
            assertThat(unmanaged.only("no-sm").detail()).contains("384 links");
        }
    }

    @Test
    void anSmThatDiesIsNamedAlsoAfterARestart() {
        bench.sweep();
        bench.runSm(false);
        bench.sweepCounters();
        Finding dead = bench.only("no-sm");
        assertThat(dead.detail()).contains("host-00001");

        bench.restart();
        assertThat(bench.sweep().findings()).containsExactly(dead);
        bench.runSm(true);
        assertThat(bench.sweep().findings()).isEmpty();
    }

    @Test
    void aFailoverNamesBothMastersForTenMinutes() {
        bench.sweep();
        bench.fabric.port().hardware(ManagedSubnet.class).orElseThrow().failOver(bench.guid("host-00009"));
        bench.sweepCounters();

        assertThat(bench.kinds()).containsExactly("sm-failover");
        assertThat(bench.only("sm-failover").detail()).contains("host-00001", "host-00009");
        bench.fabric.advance(Duration.ofMinutes(10));
        assertThat(bench.sweepCounters().findings()).isEmpty();
    }

    @Test
    void twoMastersAreOneFindingThatNamesBoth() {
        bench.sweep();
        Deployment rival = bench.addMaster("host-00009");
        bench.sweep();

        assertThat(bench.kinds()).containsExactly("multiple-masters");
        assertThat(bench.only("multiple-masters").detail()).contains("host-00001", "host-00009");
        rival.close();
        assertThat(bench.sweepCounters().findings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"INITIALIZE", "ARMED"})
    void aLinkThatIsNotMadeActiveIsAFindingAfterItsGraceTime(PortState state) {
        bench.sweep();
        bench.control.stall(bench.guid(LEAF), 1, state);
        Instant first = bench.sweepCounters().time();
        assertThat(bench.sweepCounters().findings()).isEmpty();

        bench.fabric.advance(Duration.ofSeconds(10));
        bench.sweepCounters();
        assertThat(bench.only("inactive-link").since()).isEqualTo(first);
        assertThat(bench.only("inactive-link").detail()).containsIgnoringCase(state.name());
        bench.restart();
        assertThat(bench.sweep().findings()).extracting(Finding::since).containsExactly(first);
    }

    @Test
    void nodesBehindInactiveLinksAreNotTakenForSilent() {
        bench.sweep();
        IntStream.rangeClosed(5, 8).forEach(port -> bench.control.stall(bench.guid(LEAF), port, PortState.INITIALIZE));
        bench.sweep();
        bench.fabric.advance(Duration.ofMinutes(1));
        bench.sweep();

        assertThat(bench.kinds()).hasSize(4).containsOnly("inactive-link");
    }

    @Test
    void aLocalPortThatIsDownFromTheStartIsCritical() {
        bench.control.plug(bench.guid("host-00001"), 1, false);

        assertThat(bench.sweep().findings()).extracting(Finding::severity).containsExactly(Finding.Severity.CRITICAL);
        assertThat(bench.kinds()).containsExactly("local-port-down");
    }

    @Test
    void aDeadLeafIsOneFindingThatNamesItsHosts() {
        bench.sweep();
        bench.plugAll(LEAF, 1, 8, false);
        bench.sweepCounters();

        Finding outage = bench.only("unreachable");
        assertThat(outage.near().name()).isEqualTo(LEAF);
        assertThat(outage.detail()).contains(HOSTS);
        assertThat(outage.affected())
                .extracting(End::name)
                .hasSize(5)
                .contains(LEAF)
                .containsAll(HOSTS);
        assertThat(bench.last().findings()).hasSize(5).startsWith(outage);
        assertThat(bench.last().findings().subList(1, 5))
                .extracting(Finding::kind, Finding::cause, Finding::link)
                .containsOnly(tuple(Finding.Kind.LINK_DOWN, Optional.of(outage.id()), Optional.of("switch")));
        assertThat(bench.status(HOSTS.get(0), 1).state()).isEqualTo(PortStatus.State.UNSEEN);
    }

    @Test
    void aNarrowLinkStandsWhileTheWayToItIsCut() {
        bench.control.limit(bench.guid(LEAF), 1, LinkWidth.X1, LinkSpeed.HDR);
        Instant first = bench.sweep().time();
        bench.plugAll(LEAF, 5, 8, false);
        Instant cut = bench.sweepCounters().time();

        assertThat(bench.only("low-width").since()).isEqualTo(first);
        assertThat(bench.only("low-width").unseenSince()).contains(cut);
        bench.plugAll(LEAF, 5, 8, true);
        assertThat(bench.sweep().findings()).extracting(Finding::since).containsExactly(first);
        assertThat(bench.only("low-width").unseenSince()).isEmpty();
        assertThat(bench.published)
                .filteredOn(event -> event.finding().kind() == Finding.Kind.LOW_WIDTH)
                .hasSize(1);
    }

    @Test
    void risingErrorsKeepTheirTimeAcrossARestartThatZeroesTheCounters() {
        bench.control.raiseCounter(bench.guid(LEAF), 1, Counter.SYMBOL_ERRORS, 0.3);
        bench.configure("intervalSeconds", 15.0);
        bench.fabric.advance(Duration.ofSeconds(100));
        Instant first = bench.only("rising-errors").since();

        bench.subnet.close();
        bench.fabric.advance(Duration.ofSeconds(70));
        bench.set(LEAF, 1, Counter.SYMBOL_ERRORS, 0);
        bench.restart();
        bench.fabric.advance(Duration.ofSeconds(100));

        assertThat(bench.only("rising-errors").since()).isEqualTo(first);
    }

    @Test
    void lostPacketsAreOneWarningAndNothingCritical() {
        bench.control.inject(Faults.NONE.withLoss(5));
        for (int sweep = 0; sweep < 20; sweep++) {
            Snapshot lossy = sweep % 2 == 0 ? bench.sweep() : bench.sweepCounters();
            assertThat(lossy.findings()).extracting(Finding::severity).containsExactly(Finding.Severity.WARNING);
            assertThat(lossy.ports()).hasSize(768).allMatch(port -> port.state() == PortStatus.State.ACTIVE);
        }
        assertThat(bench.kinds()).containsExactly("mad-loss");

        bench.control.inject(Faults.NONE);
        assertThat(bench.sweepCounters().findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {91, 97, 104})
    void errorsThatStopClearAfterTheirWindow(int stopSecond) {
        bench.control.raiseCounter(bench.guid(LEAF), 1, Counter.SYMBOL_ERRORS, 100);
        bench.configure("intervalSeconds", 15.0);
        bench.fabric.advance(Duration.ofSeconds(stopSecond));
        bench.control.raiseCounter(bench.guid(LEAF), 1, Counter.SYMBOL_ERRORS, 0);

        bench.fabric.advance(Duration.ofSeconds(59));
        assertThat(bench.kinds()).containsExactly("rising-errors");
        bench.fabric.advance(Duration.ofSeconds(3));
        assertThat(bench.kinds()).isEmpty();
    }

    @Test
    void hostsThatASilentSwitchNoLongerForwardsToAreNamed() {
        bench.sweep();
        bench.silence(LEAF, true);
        HOSTS.subList(0, 2).forEach(host -> bench.silence(host, true));
        bench.sweep();

        assertThat(bench.kinds()).containsExactly("silent-node", "unreachable");
        assertThat(bench.only("unreachable").detail())
                .isEqualTo("beyond it, nothing reaches 2 hosts (host-00037, host-00038)");
    }

    @Test
    void aLinkThatGoesDownIsNoticedThoughItsCounterIsFull() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH);
        Stream.of(bench.end(LEAF, 5), bench.end("spine-03-01", 2))
                .forEach(end -> bench.set(end.name(), end.port(), Counter.LINK_DOWNED, 255));
        bench.sweep();
        bench.control.plug(bench.guid(LEAF), 5, false);
        bench.sweepCounters();

        assertThat(bench.kinds()).contains("link-down");
    }

    @Test
    void findingsHaveTheNamesOfTheNodeNameMap() throws IOException {
        bench.names = NodeNameMap.read(
                Files.writeString(folder.resolve("names"), bench.guid(LEAF) + " \"rack 9\"\n"), warning -> {});
        bench.sweep();
        bench.plugAll(LEAF, 5, 8, false);
        bench.restart();
        bench.sweep();

        assertThat(bench.last().findings())
                .extracting(finding -> finding.near().name())
                .containsOnly("rack 9");
    }

    @Test
    void eventsAreChosenByNodeKindAndTime() {
        bench.sweep();
        bench.plugAll(LEAF, 5, 8, false);
        Instant cut = bench.sweep().time();
        bench.plugAll(LEAF, 5, 8, true);
        Instant back = bench.sweep().time();
        List<FindingEvent> events = bench.subnet.events();

        assertThat(EventFilter.ALL.about(Set.of(bench.guid(HOSTS.get(0)))).apply(events))
                .extracting(FindingEvent::time, event -> event.finding().kind())
                .containsExactly(tuple(cut, Finding.Kind.UNREACHABLE), tuple(back, Finding.Kind.UNREACHABLE));
        assertThat(EventFilter.ALL.ofKind("link-down").since(back).apply(events))
                .hasSize(4);
        assertThat(EventFilter.ALL.last(2).until(cut).apply(events)).isEqualTo(events.subList(3, 5));
    }

    @ParameterizedTest
    @CsvSource({"true, 20", "true, 70", "true, 92", "false, 5"})
    void aSweepThatLosesItsWayStartsAgainAndNamesOnlyTheCause(boolean discover, int afterMillis) {
        bench.control.inject(Faults.NONE.withDelay(Duration.ofMillis(1)));
        bench.sweep();
        bench.fabric.after(
                Duration.ofSeconds(10).plusMillis(afterMillis), () -> bench.plugAll("leaf-01-01", 5, 8, false));
        Snapshot cut = discover ? bench.sweep() : bench.sweepCounters();

        assertThat(cut.duration()).isLessThan(Duration.ofSeconds(12));
        assertThat(cut.findings())
                .filteredOn(finding -> finding.cause().isEmpty())
                .singleElement()
                .asString()
                .startsWith("unreachable: \"leaf-01-01\"")
                .contains("beyond it, nothing reaches 79 switches");
    }

    @Test
    void aMasterThatIsCutOffIsNotTakenForDead() {
        bench.fabric.port().hardware(ManagedSubnet.class).orElseThrow().failOver(bench.guid(HOSTS.get(0)));
        bench.sweep();
        bench.silence(LEAF, true);
        bench.sweep();
        assertThat(bench.kinds()).as("while its LID reaches it").containsExactly("silent-node");

        bench.plugAll(LEAF, 5, 8, false);
        bench.sweep();
        assertThat(bench.only("no-sm").cause())
                .contains(bench.only("unreachable").id());
        assertThat(bench.only("no-sm").detail()).contains("cannot be seen");
    }

    @Test
    void whenMostPacketsAreLostTheSweepIsOverdueAndThenFailsWithNoFalseFinding() {
        bench.sweep();
        bench.control.inject(Faults.NONE.withLoss(50));
        CompletableFuture<Snapshot> sweep = bench.subnet.sweep();
        bench.fabric.advance(Duration.ofSeconds(35));
        assertThat(bench.subnet.problem().orElseThrow()).contains("overdue");

        assertThatThrownBy(() -> bench.fabric.await(sweep)).hasMessageContaining("management packets are being lost");
        assertThat(bench.published).isEmpty();
    }

    @Test
    void mutingOneSpineDoesNotMuteItsDeadPod() throws IOException {
        bench.sweep();
        IntStream.rangeClosed(1, 4).forEach(spine -> bench.plugAll("spine-04-0" + spine, 5, 8, false));
        bench.sweep();
        Finding pod = bench.only("unreachable");
        bench.subnet.mute(
                Optional.of(pod.near()), Optional.empty(), bench.instant().plusSeconds(60), "firmware");

        assertThat(bench.subnet.muteOf(pod)).isEmpty();
    }

    @Test
    void aNodeThatGivesNoDescriptionKeepsItsName() {
        bench.sweep();
        bench.override(LEAF, Routes.of(MadClass.DIRECTED_SMP).onGet(NodeDescription.TYPE, exchange -> {}));

        assertThat(bench.sweep().topology().node(bench.guid(LEAF)).orElseThrow().name())
                .isEqualTo(LEAF);
    }

    @Test
    void aLinkThatStaysDownDoesNotFlapWhileAnotherShardHasItsFinding() {
        bench.sweep();
        Stream.of("host-00003", "host-00007", "spine-02-01", "spine-03-01", "spine-04-01")
                .forEach(node -> bench.plugAll(node, 1, 1, false));
        bench.plugAll("core-003", 2, 4, false);
        bench.sweep();
        for (String shard : List.of("1/2", "2/2", "1/1")) {
            bench.configure("shard", shard);
            for (int sweeps = 0; sweeps < 4; sweeps++) {
                bench.sweepCounters();
                assertThat(bench.kinds()).doesNotContain("link-flapping");
            }
        }
    }

    @Test
    void aManagerThatIsOnlyBusyIsNotDead() {
        var asked = new AtomicInteger();
        bench.override("host-00001", Routes.of(MadClass.DIRECTED_SMP).onGet(SmInfo.TYPE, exchange -> {
            if (asked.incrementAndGet() > 3) {
                exchange.reply(SmInfo.TYPE.zero().with(SmInfo.STATE, SmInfo.MASTER));
            }
        }));

        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(asked).hasValue(4);
    }
}
