package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.api.agent.Routes;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.FindingEvent.Change;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.testkit.Deployment;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

class FindingsTest extends MonitorTestBase {
    private Guid leaf;

    @BeforeEach
    void sweepOnce() {
        leaf = bench.guid(LEAF);
        bench.sweep();
    }

    @Test
    void aPulledCableIsDownUntilItIsBack() {
        bench.control.plug(leaf, 2, false);
        Instant raised = bench.sweepCounters().time();
        assertOnlyFinding(Kind.LINK_DOWN, "it was 4x HDR");
        assertThat(bench.status(HOST, 1).state()).isEqualTo(PortStatus.State.DOWN);
        assertThat(bench.sweep().findings()).extracting(Finding::since).containsExactly(raised);

        bench.control.plug(leaf, 2, true);
        assertCleared(Kind.LINK_DOWN);
    }

    @Test
    void aCableBetweenSwitchesIsOneFinding() {
        bench.control.plug(bench.guid("spine-01-01"), 1, false);

        assertThat(bench.sweepCounters().findings())
                .extracting(Finding::kind, Finding::near, Finding::far)
                .containsExactly(tuple(Kind.LINK_DOWN, bench.end(LEAF, 3), Optional.of(bench.end("spine-01-01", 1))));
    }

    @Test
    void whatWasRemovedOnPurposeCanBeForgotten() {
        bench.control.plug(leaf, 2, false);
        assertThat(bench.sweep().topology().nodes()).hasSize(NODES);

        bench.subnet.forgetMissing();

        assertCleared(Kind.LINK_DOWN);
        assertThat(bench.last().topology().nodes()).hasSize(NODES - 1);
    }

    @Test
    void aLinkThatGoesDownThriceBetweenSweepsFlapsUntilItHasBeenQuiet() {
        for (int flap = 1; flap <= 3; flap++) {
            assertThat(bench.last().findings()).isEmpty();
            bench.control.plug(leaf, 2, false);
            bench.control.plug(leaf, 2, true);
            assertThat(bench.sweepCounters().discovered()).isBefore(Bench.START.plusSeconds(11));
        }
        assertOnlyFinding(Kind.LINK_FLAPPING, "down 3 times in 600 s");

        bench.fabric.advance(Duration.ofMinutes(10));
        assertCleared(Kind.LINK_FLAPPING);
    }

    @Test
    void aNarrowLinkIsReported() {
        bench.control.limit(leaf, 2, LinkWidth.X1, LinkSpeed.HDR);
        bench.sweepCounters();
        assertOnlyFinding(Kind.LOW_WIDTH, "1x, where both ends support 4x");

        bench.control.limit(leaf, 2, LinkWidth.X4, LinkSpeed.HDR);
        assertCleared(Kind.LOW_WIDTH);
    }

    @Test
    void aSlowLinkIsReported() {
        bench.control.limit(leaf, 2, LinkWidth.X4, LinkSpeed.EDR);
        bench.sweepCounters();
        assertOnlyFinding(Kind.LOW_SPEED, "EDR, where both ends support HDR");

        bench.control.limit(leaf, 2, LinkWidth.X4, LinkSpeed.HDR);
        assertCleared(Kind.LOW_SPEED);
    }

    @Test
    void errorsAreReportedFromTheThresholdUntilTheyHaveStopped() {
        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, 9);
        assertThat(bench.sweepCounters().findings()).isEmpty();
        bench.set(LEAF, 2, Counter.RCV_ERRORS, 1);
        bench.sweepCounters();
        assertOnlyFinding(Kind.RISING_ERRORS, "10 errors in 60 s, now PortRcvErrors");

        bench.fabric.advance(Duration.ofMinutes(1));
        assertCleared(Kind.RISING_ERRORS);
    }

    @Test
    void aThresholdIsConfiguration() {
        bench.configure("errors", 1);
        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, 1);

        assertThat(bench.sweepCounters().findings()).extracting(Finding::kind).containsExactly(Kind.RISING_ERRORS);
    }

    @Test
    void waitingToTransmitIsCongestion() {
        bench.control.raiseCounter(leaf, 2, Counter.XMIT_WAIT, 2e7);
        bench.sweepCounters();
        assertOnlyFinding(Kind.CONGESTION, "PortXmitWait rises by");

        bench.control.raiseCounter(leaf, 2, Counter.XMIT_WAIT, 1e3);
        assertCleared(Kind.CONGESTION);
    }

    @Test
    void aSaturatedCounterIsReportedUntilSomebodyClearsIt() {
        bench.set(LEAF, 2, Counter.VL15_DROPPED, -1);
        bench.sweepCounters();
        assertOnlyFinding(Kind.SATURATED_COUNTER, "at the maximum: VL15Dropped");

        bench.set(LEAF, 2, Counter.VL15_DROPPED, 0);
        assertCleared(Kind.SATURATED_COUNTER);
    }

    @Test
    void aSilentHostKeepsItsLastSample() {
        Optional<Instant> sampled = bench.status(HOST, 1).sampled();
        bench.silence(HOST, true);

        assertThat(bench.sweepCounters().findings())
                .extracting(Finding::kind, Finding::near, Finding::far)
                .containsExactly(tuple(Kind.SILENT_NODE, bench.end(HOST, 1), Optional.of(bench.end(LEAF, 2))));
        assertThat(bench.status(HOST, 1).state()).isEqualTo(PortStatus.State.SILENT);
        assertThat(bench.status(HOST, 1).sampled()).isEqualTo(sampled);

        bench.silence(HOST, false);
        assertCleared(Kind.SILENT_NODE);
    }

    @Test
    void aSilentSwitchIsOneFindingAndCostsOnlyItsOwnPorts() {
        bench.silence("leaf-02-01", true);

        Snapshot snapshot = bench.sweep();

        assertThat(snapshot.findings())
                .extracting(Finding::kind, Finding::near)
                .containsExactly(tuple(Kind.SILENT_NODE, bench.end("leaf-02-01", 1)));
        assertThat(snapshot.ports().stream().filter(status -> status.state() != PortStatus.State.ACTIVE))
                .extracting(status -> status.port().node().name())
                .hasSize(4)
                .containsOnly("leaf-02-01");
    }

    @Test
    void aNodeWhosePerformanceAgentAloneIsDeadIsSilent() {
        Deployment dead = bench.override(HOST, Routes.of(MadClass.PM).onGet(PortCountersExtended.TYPE, it -> {}));

        assertThat(bench.sweepCounters().findings())
                .singleElement()
                .asString()
                .contains("silent-node", HOST, LEAF, "Get(PortCountersExtended)");

        dead.close();
        assertCleared(Kind.SILENT_NODE);
    }

    @Test
    void aDuplicateGuidNamesBothPlaces() {
        NodeInfo stolen = bench.status(HOST, 1).port().node().info();
        Deployment twin = bench.override(
                "host-00016", Routes.of(MadClass.DIRECTED_SMP).onGet(NodeInfo.TYPE, it -> it.reply(stolen)));

        assertThat(bench.sweep().findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Kind.DUPLICATE_GUID);
            assertThat(finding.near()).isEqualTo(bench.end("leaf-04-02", 2));
            assertThat(finding.far().orElseThrow().node()).isEqualTo(bench.guid(HOST));
            assertThat(finding.detail()).contains(bench.end(HOST, 1).toString());
        });

        twin.close();
        assertCleared(Kind.DUPLICATE_GUID);
    }

    @Test
    void aDuplicateLidIsReportedOnBothPortsAndNeitherIsRead() {
        Lid own = bench.fabric.lid("host-00016");
        bench.setPortInfo("host-00016", info -> info.with(PortInfo.LID, bench.fabric.lid(HOST)));

        assertThat(bench.sweepCounters().findings())
                .extracting(Finding::kind, Finding::near)
                .containsExactly(
                        tuple(Kind.DUPLICATE_LID, bench.end(HOST, 1)),
                        tuple(Kind.DUPLICATE_LID, bench.end("host-00016", 1)));
        assertThat(bench.status(HOST, 1).state()).isEqualTo(PortStatus.State.SILENT);

        bench.setPortInfo("host-00016", info -> info.with(PortInfo.LID, own));
        assertThat(bench.sweep().findings()).isEmpty();
    }

    @Test
    void aReplacedHostIsAsPlannedAndASlowerLinkIsNot() throws IOException {
        bench.subnet.savePlan(bench.last().topology());
        assertThat(bench.sweep().findings()).isEmpty();

        bench.subnet.savePlan(plan("200000000000020", "300000000000020"));
        assertThat(bench.sweep().findings()).as("a replaced host").isEmpty();

        bench.control.limit(leaf, 2, LinkWidth.X4, LinkSpeed.EDR);
        bench.sweep();
        assertThat(bench.only("plan-mismatch").detail()).startsWith("it runs at 4x EDR, and the plan has 4x HDR");

        bench.subnet.deletePlan();
        bench.sweep();
        assertThat(bench.kinds()).containsExactly("low-speed");
    }

    @Test
    void aCableThatIsMissingOrUnplannedDiffersFromThePlan() throws IOException {
        bench.subnet.savePlan(bench.last().topology());
        bench.control.plug(leaf, 2, false);
        bench.subnet.forgetMissing();
        bench.sweep();
        assertOnlyFinding(Kind.PLAN_MISMATCH, "the planned cable is missing");

        bench.subnet.savePlan(bench.last().topology());
        bench.control.plug(leaf, 2, true);
        bench.sweep();
        assertOnlyFinding(Kind.PLAN_MISMATCH, "the cable is not in the plan");
    }

    @Test
    void theDemoShowsItsSickLinks(@TempDir Path folder) {
        try (var demo = new Bench("sim:", folder)) {
            demo.configure("intervalSeconds", 15.0);
            demo.fabric.advance(Duration.ofSeconds(80));

            assertThat(demo.last().findings())
                    .extracting(finding -> finding.kind() + " " + finding.near().name())
                    .contains(
                            "low-width leaf-02-01",
                            "low-speed leaf-03-02",
                            "rising-errors leaf-03-02",
                            "congestion leaf-04-03",
                            "link-flapping leaf-06-01");
        }
    }

    /** The fabric's own dump, read again with another GUID for a node. */
    private Topology plan(String guid, String replacement) throws IOException {
        var dump = new StringBuilder();
        new TopologyWriter().write(bench.last().topology(), LocalDateTime.of(2026, 1, 1, 0, 0), dump);
        String changed = dump.toString().replace(guid, replacement);
        return TopologyReader.read(
                "plan", new ByteArrayInputStream(changed.getBytes(StandardCharsets.UTF_8)), warning -> {});
    }

    private void assertOnlyFinding(Kind kind, String detail) {
        assertThat(bench.last().findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.near()).isEqualTo(bench.end(LEAF, 2));
            assertThat(finding.far()).contains(bench.end(HOST, 1));
            assertThat(finding.detail()).contains(detail);
        });
    }

    private void assertCleared(Kind kind) {
        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.subnet.events())
                .isEqualTo(bench.published)
                .extracting(FindingEvent::change, event -> event.finding().kind())
                .containsExactly(tuple(Change.RAISED, kind), tuple(Change.CLEARED, kind));
    }
}
