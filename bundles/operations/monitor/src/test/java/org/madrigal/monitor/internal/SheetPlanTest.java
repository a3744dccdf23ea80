package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.monitor.End;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PortLabel;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** A plan of names, in the monitor's store and through its API. */
class SheetPlanTest extends MonitorTestBase {
    private static final Plan SHEET = Plan.of(
                    List.of(
                            new Cable(
                                    end(Bench.LEAF, new PortLabel("1/2", PortLabel.Form.HALF_CAGE, "", 2), "N1", "40"),
                                    end(Bench.HOST, PortLabel.of(1), "A1", "4"),
                                    new CableRate(LinkWidth.X4, LinkSpeed.HDR, 200),
                                    "row 2"),
                            new Cable(
                                    end(Bench.LEAF, PortLabel.of(1), "", ""),
                                    end("spine-04-01", PortLabel.of(1), "", ""),
                                    CableRate.ANY,
                                    "row 3")),
                    Coverage.CABLES)
            .withHcaMap(Map.of("2", new PortLabel("mlx5_4", PortLabel.Form.ADAPTER, "mlx5_4", 1)));

    @Test
    void itOutlastsARestart() throws IOException {
        bench.subnet.savePlan(SHEET);
        bench.restart();

        assertThat(bench.subnet.savedPlan()).contains(SHEET);
    }

    /** The sample must never be made again. */
    @Test
    void aFileOfVersion2Opens() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("/version-2/plan")) {
            Files.copy(sample, Files.createDirectories(bench.folder).resolve("plan"));
        }
        bench.restart();

        assertThat(bench.subnet.savedPlan()).contains(SHEET);
    }

    @Test
    void theApiGivesItUnderTheFabricsGuidsAndMatchesItAgainOnlyAfterADiscovery() throws IOException {
        bench.subnet.savePlan(SHEET);
        bench.sweep();
        Topology plan = bench.subnet.plan().orElseThrow();

        assertThat(plan.node(bench.guid(Bench.LEAF))
                        .orElseThrow()
                        .port(2)
                        .peer()
                        .map(End::of))
                .contains(bench.end(Bench.HOST, 1));
        bench.sweepCounters();
        assertThat(bench.subnet.plan()).containsSame(plan);
        bench.sweep();
        assertThat(bench.subnet.plan().orElseThrow()).isNotSameAs(plan);
    }

    @Test
    void theCheckSaysWhatItMatchedUnderAnotherNameAndWhatThePlanLeavesOut() throws IOException {
        var cable = new Cable(
                end(Bench.LEAF, PortLabel.of(2), "", ""),
                end("gpu09", PortLabel.of(1), "", ""),
                CableRate.ANY,
                "row 2");
        bench.subnet.savePlan(Plan.of(List.of(cable), Coverage.CABLES));

        assertThat(bench.sweep().skipped().get("plan-mismatch"))
                .contains("names in the plan that were matched to other names: 1, such as gpu09 mlx5_0 to host-00002")
                .contains("cables that the plan says nothing of: 47");
    }

    @Test
    void onlyTheFirstTwentyAmbiguousRowsAreNamed() {
        Topology fabric = bench.sweep().topology();
        List<Cable> cables = IntStream.rangeClosed(1, 30)
                .mapToObj(row -> new Cable(
                        end(Bench.LEAF, PortLabel.of(1), "", ""),
                        end("spine-04-01", PortLabel.of(row), "", ""),
                        CableRate.ANY,
                        "row " + row))
                .toList();

        assertThat(bench.subnet.match(Plan.of(cables, Coverage.CABLES), fabric).ambiguities())
                .hasSize(20);
    }

    private static CableEnd end(String name, PortLabel port, String rack, String unit) {
        return new CableEnd(name, CableEnd.Role.UNKNOWN, port, Optional.empty(), rack, unit);
    }
}
