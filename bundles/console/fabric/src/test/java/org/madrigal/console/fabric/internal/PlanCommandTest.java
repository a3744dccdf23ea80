package org.madrigal.console.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.monitor.Finding;

class PlanCommandTest {
    private static final String CABLES = PlannedPod.CABLES;
    private static final String SHEET = PlannedPod.HEADER + CABLES;
    private static final String OLDER_FORM = """
            Rack,U,Name,HCA/Port,Rack,U,Name,HCA/Port
            A1,4,GPU01,1,N1,40,leaf1,1/1
            A1,12,GPU02,1,N1,40,leaf1,1/2
            A1,4,GPU01,2,N1,41,leaf2,sw1p1
            A1,12,GPU02,2,N1,41,leaf2,P2
            """;

    @TempDir
    Path folder;

    @AutoClose
    PlannedPod pod;

    @Test
    void aSheetOfNamesFitsItsFabric() throws Exception {
        assertThat(open(CABLES).save(SHEET, "")).isEqualTo("The plan has 10 nodes and 11 links; 0 differences\n");
        assertThat(pod.plan("--json")).contains("\"links\" : 11", "\"differences\" : [ ]", "\"covers\" : \"nodes\"");
        assertThat(pod.subnet.sweep().skipped()).doesNotContainKey("plan-mismatch");
        pod.plan("delete");
        assertThat(pod.subnet.sweep().skipped().get("plan-mismatch")).startsWith("there is no plan");
    }

    @Test
    void aPlanOfAPartSaysNothingOfTheRestUnlessItIsToldTo() throws Exception {
        assertThat(open(CABLES).save(OLDER_FORM, ""))
                .contains("4 links; 0 differences", "says nothing of 7 other cables");
        assertThat(pod.save(OLDER_FORM, "--covers fabric")).contains("7 differences");
        assertThat(pod.save(PlannedPod.netFile("leaf1,1,gpu01 mlx5_0,1"), "")).contains("1 links; 0 differences");
    }

    @Test
    void aPlanWithEveryNodeHasNoRoomForAFurtherCable() throws Exception {
        open(CABLES + "leaf1,5,leaf2,5").save(SHEET, "");

        assertThat(pod.details())
                .singleElement()
                .asString()
                .startsWith("the cable is not in the plan: remove it from leaf");
    }

    @Test
    void twoExchangedCablesAreOneCauseAndItsEffectWithRackAndUnit() throws Exception {
        open(CABLES.replace("leaf1,1,gpu01", "leaf1,2,gpu01").replace("leaf1,2,gpu02", "leaf1,1,gpu02"))
                .save(OLDER_FORM, "");

        assertThat(pod.details())
                .containsExactly(
                        "two cables are exchanged: move the end at leaf1 port 1 (1/1, rack N1, U 40) to leaf1 port 2 (1/2, rack N1, U 40), and leave the end at GPU02 mlx5_0 port 1 (rack A1, U 12)",
                        "two cables are exchanged: move the end at leaf1 port 2 (1/2, rack N1, U 40) to leaf1 port 1 (1/1, rack N1, U 40), and leave the end at GPU01 mlx5_0 port 1 (rack A1, U 4)");
        List<Finding> found = pod.differences();
        assertThat(found)
                .map(Finding::cause)
                .containsExactly(Optional.empty(), Optional.of(found.get(0).id()));
    }

    @Test
    void crossedRailsAreMendedAtTheHost() throws Exception {
        open(CABLES.replace("leaf1,1,gpu01 mlx5_0", "leaf1,1,gpu01 mlx5_1")
                        .replace("leaf2,1,gpu01 mlx5_1", "leaf2,1,gpu01 mlx5_0"))
                .save(SHEET, "");

        assertThat(pod.details())
                .hasSize(2)
                .allMatch(detail ->
                        detail.matches("two cables are exchanged: move the end at gpu01 \\S+ port 1 to gpu01 .*"));
    }

    @Test
    void aReplacedLeafIsSaidAndIsNoFinding() throws Exception {
        assertThat(open(CABLES.replace("leaf1", "leaf1~2")).save(PlannedPod.netFile(CABLES), ""))
                .contains("0 differences", "\"MF0;leaf1:MQM8700/U1\": replaced, cabled as planned (was 0x")
                .hasLineCount(2);
    }

    @Test
    void nodesWithAFactorysNameAreFoundByTheirNeighbours() throws Exception {
        open(CABLES.replace("leaf2", "Quantum Mellanox Technologies")
                .replace("gpu01 mlx5_0", "ConnectX7 a")
                .replace("gpu01 mlx5_1", "ConnectX7 b"));

        assertThat(pod.save(OLDER_FORM, ""))
                .contains(
                        "0 differences",
                        "\"leaf2\": named otherwise, cabled as planned",
                        "\"GPU01 mlx5_1\": named otherwise");
    }

    @Test
    void aNeighbourDoesNotStandInForAnotherAdapterOfItsHostNorForAnotherHost() throws Exception {
        open(CABLES.replace("gpu01 mlx5_1", "gpu01 mlx5_4"));

        assertThat(pod.save(OLDER_FORM, ""))
                .contains(
                        "1 difference",
                        "move the end at gpu01 mlx5_4 port 1 to GPU01 mlx5_1 port 1 (rack A1, U 4, not in the fabric)");
        assertThat(pod.save(PlannedPod.HEADER + "gpu02,ib0,leaf1,3\ngpu03,ib0,leaf1,2", ""))
                .contains("2 differences");
        assertThat(pod.save(PlannedPod.HEADER + "gpu02,ib0,leaf1,2\ngpu03,ib0,leaf1,3", ""))
                .contains("0 differences");
    }

    @Test
    void aSiteMapsItsHostPorts() throws Exception {
        assertThat(open(CABLES.replace("mlx5_1", "mlx5_4")).save(OLDER_FORM, "--hca-map 2=mlx5_4"))
                .contains("0 differences");
        assertThat(pod.plan("export --csv")).contains("GPU01,mlx5_4,,A1,4,,leaf2,sw1p1,,N1,41,,\n");
    }

    @Test
    void aMissingSwitchIsOneCauseWithItsCablesAsEffects() throws Exception {
        open(CABLES.replaceAll("leaf2.*\n", "")).save(SHEET, "");

        List<Finding> found = pod.differences();
        assertThat(found.get(0).detail())
                .isEqualTo(
                        "the planned switch leaf2 is not in the fabric: see that it has power, and connect its 5 cables");
        assertThat(found.get(0).scope()).isEqualTo(Finding.Scope.NODE);
        assertThat(found.subList(1, found.size()))
                .hasSize(5)
                .allMatch(cable -> cable.cause().equals(Optional.of(found.get(0).id())));
    }

    @Test
    void soIsAMissingHostWhileOneMissingAdapterIsOnlyItsCable() throws Exception {
        open(CABLES.replaceAll(".*(gpu01|gpu02 mlx5_1).*\n", "")).save(OLDER_FORM, "");

        assertThat(pod.differences())
                .hasSize(4)
                .filteredOn(finding -> finding.cause().isEmpty())
                .map(Finding::detail)
                .containsExactlyInAnyOrder(
                        "the planned host GPU01 (rack A1, U 4) is not in the fabric: see that it has power, and connect its 2 cables",
                        "the planned cable is missing: connect leaf2 port 2 (rack N1, U 41) to GPU02 mlx5_1 port 1 (rack A1, U 12, not in the fabric)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsBehindASilentSwitchIsNeitherMissingNorAsPlanned(boolean seenBefore) throws Exception {
        open(CABLES);
        if (seenBefore) {
            pod.subnet.sweep();
        }
        FabricControl control = pod.subnet.fabric().control();
        control.inject(control.find("MF0;leaf2:MQM8700/U1"), Faults.NONE.withLoss(100));

        assertThat(pod.save(SHEET, ""))
                .contains("0 differences", "Not seen, since a node is silent or cut off: 5 planned cables");
        assertThat(pod.subnet.sweep().skipped().get("plan-mismatch"))
                .startsWith("5 of the planned cables cannot be seen");
    }

    @ParameterizedTest
    @CsvSource({"4xSDR, 0", "SDR, 0", "10G, 0", "'', 0", "NDR, 1", "HDR100, 1", "400 Gb/s, 1", "1x SDR, 1"})
    void plannedRatesAreChecked(String rate, int differences) throws Exception {
        open(CABLES).save("A-Node,A-Port,Z-Node,Z-Port,Speed\nspine1,1,leaf1,7,\nleaf1,7,spine1,1," + rate, "");

        assertThat(pod.details())
                .hasSize(differences)
                .allMatch(detail -> detail.startsWith("it runs at 4x SDR, and the plan has"));
    }

    @Test
    void anNdtFileNamesAdaptersAndTheChipsOfDirectors() throws Exception {
        open(CABLES.replace("gpu01 mlx5_0", "gpu01 ibp11s0f0")
                + "MF0;big:MCS8500/L02/U1,7,spine1,5\nMF0;big:MCS8500/L02/U2,7,spine1,6");

        assertThat(pod.save("""
                #StartDevice,StartPort,EndDevice,EndPort,LinkType
                LEAF1,Port 1,GPU01,GPU01 ibp11s0f0,Data
                spine1,Port 5,big,Blade 2_Port 1/7,Data
                spine1,Port 6,big,Blade 02_Port 2/7,Data
                leaf1,Port 2,tor1,console3,Serial
                """, ""))
                .startsWith("The plan has 5 nodes and 3 links; 0 differences")
                .doesNotContain("named otherwise");
        assertThatThrownBy(() -> pod.save(PlannedPod.HEADER + "big,7,spine1,5", ""))
                .hasMessageContaining("row 2: 'big' is a director");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "leaf1,1,gpu02,1 | 'leaf1' port 1 has another cable in row 2",
                "leaf1,2,GPU01,mlx5_0 | 'gpu01 mlx5_0' port mlx5_0 has another cable in row 2",
                "leaf1,9,gpu02,1 | 'leaf1' has ports 1 to 8, and none is 9",
                "leaf1,eth0,gpu02,1 | 'leaf1' is a switch, and 'eth0' is no port of one",
                "leaf1,2,gpu02,1/2 | 'gpu02' is a host, and 1/2 is a port of a switch",
                "leaf1,2,twin,1 | 'twin mlx5_0' is ambiguous: it fits H-",
                "leaf1,2,gpu03,1 | port 1 of 'gpu03' may be any of H-",
                "hdr,2/1,gpu02,1 | port 2/1 is ambiguous on 'hdr', which has 40 ports",
                "leaf1,2-Jan,gpu02,1 | the port '2-Jan' is a date"
            })
    void whatIsAmbiguousIsRefusedWithItsRowAndThePlanStays(String row, String problem) throws Exception {
        open(CABLES.replace("gpu03 mlx5_", "gpu03 ibp")
                        + "leaf1,5,twin mlx5_0,1\nleaf1,6,TWIN mlx5_0,1\nMF0;hdr:MQM8700/U1,1,spine1,5")
                .save(OLDER_FORM, "");

        assertThatThrownBy(() -> pod.save(PlannedPod.HEADER + "leaf1,1,gpu01,1\n" + row, ""))
                .hasMessageContaining(folder.resolve("plan") + ": row 3: " + problem);
        assertThat(pod.plan("")).contains("4 links; 0 differences");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.xlsx", "out.topo"})
    void whatIsExportedIsSavedAgainAsTheSamePlan(String file) throws Exception {
        open(CABLES.replace("leaf1,3,", "leaf1,4,")).save(SHEET + "leaf2,5,gpu09,1", "");
        List<String> before = pod.details();

        pod.plan("export " + file);

        assertThat(pod.plan("save " + file)).contains("11 nodes and 12 links; 2 differences");
        assertThat(pod.details()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void aViewerCanPrintASheetButWriteNoFile() throws Exception {
        open(CABLES).plan("save");
        pod.console.asViewer();

        assertThat(pod.plan("export --csv")).startsWith("A-Node,A-Port,").hasLineCount(12);
        assertThatThrownBy(() -> pod.plan("export out.csv")).hasMessageContaining("admin");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    /** The plan is the pod with ends moved and cables added and dropped. The pod and the findings must give that plan. */
    @Test
    void doingWhatEachFindingSaysGivesThePlannedCabling() throws Exception {
        open(CABLES);
        List<String> free = List.of(
                "leaf1,4", "leaf1,5", "leaf2,4", "leaf2,5", "spine1,5", "spine1,6", "gpu04 mlx5_0,1", "gpu05 mlx5_0,1");
        int judged = 0;
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            List<String> ends = new ArrayList<>(CABLES.lines()
                    .flatMap(line -> Stream.of(line.split("(?<=,\\d),")))
                    .toList());
            ends.addAll(free);
            for (int swaps = 1 + random.nextInt(6); swaps > 0; swaps--) {
                Collections.swap(ends, random.nextInt(ends.size()), random.nextInt(ends.size()));
            }
            Set<Set<String>> planned = cables(ends.subList(0, 20 + 2 * random.nextInt(4)));
            String rows = planned.stream().map(cable -> String.join(",", cable)).collect(Collectors.joining("\n"));
            // A host that the plan has dropped may stand in for one that it has added.
            if (pod.save(PlannedPod.HEADER + rows, "--covers fabric").contains("named otherwise")) {
                continue;
            }

            assertThat(mended(pod.differences())).as("seed %d", seed).isEqualTo(planned);
            judged++;
        }
        assertThat(judged).isGreaterThan(80);
    }

    private static Set<Set<String>> mended(List<Finding> findings) {
        Set<Set<String>> cables = cables(CABLES.lines()
                .flatMap(line -> Stream.of(line.split("(?<=,\\d),")))
                .toList());
        Pattern place = Pattern.compile("(leaf\\d|spine1|gpu\\d+ mlx5_\\d|admin HCA-1) port (\\d)");
        for (Finding finding : findings.stream()
                .filter(found -> found.scope() != Finding.Scope.NODE)
                .toList()) {
            List<String> at = place.matcher(finding.detail())
                    .results()
                    .map(end -> end.group(1) + "," + end.group(2))
                    .toList();
            if (finding.detail().contains("move the end")) {
                assertThat(cables.remove(Set.of(at.get(0), at.get(2)))).isTrue();
                assertThat(cables.add(Set.of(at.get(1), at.get(2)))).isTrue();
            } else {
                assertThat(
                                finding.detail().contains("remove")
                                        ? cables.remove(Set.copyOf(at))
                                        : cables.add(Set.copyOf(at)))
                        .isTrue();
            }
        }
        return cables;
    }

    private static Set<Set<String>> cables(List<String> ends) {
        return IntStream.range(0, ends.size() / 2)
                .<Set<String>>mapToObj(cable -> new LinkedHashSet<>(ends.subList(2 * cable, 2 * cable + 2)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private PlannedPod open(String cables) throws IOException {
        pod = new PlannedPod(folder, cables);
        return pod;
    }
}
