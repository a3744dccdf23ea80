package org.madrigal.checks.structure.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Snapshot;
import org.madrigal.testkit.subnet.TestSubnet;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

class StructureTest {
    @TempDir
    Path folder;

    private double ratio;
    private Snapshot sweep;

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6, 12})
    void aFatTreeHasNoFinding(int radix) {
        assertThat(findings("sim:fat-tree?k=" + radix)).isEmpty();
        assertThat(sweep.skipped()).doesNotContainKey("missing-spine");
    }

    @Test
    void railsHaveNoFindingEvenWithAHostOnASpine() throws IOException {
        assertThat(findings(NetFile.rails(2, 4, 4, 2).link("ufm1 HCA-1", "spine1")))
                .isEmpty();
        assertThat(sweep.skipped()).doesNotContainKey("stray-link");
    }

    @Test
    void hostsWithBothAdaptersOnOneLeafAreOnNoWrongRail() throws IOException {
        var net = new NetFile();
        for (int adapter = 0; adapter < 12; adapter++) {
            net.link("node" + adapter / 2 + " HCA-" + (adapter % 2 + 1), "leaf" + adapter / 3)
                    .link("leaf" + adapter / 3, "spine" + adapter % 3);
        }
        assertThat(findings(net)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"4, 1", "5, 1", "6, 2"})
    void aTorusIsNotJudgedAsATree(int side, int switchesPerHost) throws IOException {
        var net = new NetFile();
        for (int at = 0; at < side * side; at++) {
            int x = at % side;
            int y = at / side;
            if ((x + y) % switchesPerHost == 0) {
                net.link("node" + at + " HCA-1", "s" + at);
            }
            net.link("s" + at, "s" + (y * side + (x + 1) % side)).link("s" + at, "s" + ((y + 1) % side * side + x));
        }
        assertThat(findings(net)).isEmpty();
        assertThat(sweep.skipped().get("stray-link")).contains("do not form a tree");
    }

    @Test
    void aDragonflyOfSmallTreesIsNotJudgedAsOne() throws IOException {
        var net = new NetFile();
        for (int group = 0; group < 3; group++) {
            for (int at = 0; at < 16; at++) {
                net.link("node" + group + at + " HCA-1", "leaf" + group + at / 4)
                        .link("leaf" + group + at / 4, "spine" + group + at % 4);
            }
            net.link("spine" + group + 0, "spine" + (group + 1) % 3 + 1);
        }
        assertThat(findings(net)).isEmpty();
        assertThat(sweep.skipped()).containsKey("stray-link");
    }

    @Test
    void aLeafThatMissesASpineIsOneCauseWithACableForEachMissingLink() throws IOException {
        assertThat(findings(without((one, other) -> one.equals("leaf12") && other.equals("spine2"))))
                .containsExactlyInAnyOrder(
                        "missing-spine leaf12 0: no link to spine2; 2 uplinks, where its like have 4",
                        "uneven-uplinks leaf12 7: 2 uplinks, where its like have 4: add one to spine2 < missing-spine",
                        "uneven-uplinks leaf12 8: 2 uplinks, where its like have 4: add one to spine2 < missing-spine",
                        "oversubscription leaf12 0: 2.00:1, with 32 Gb/s from below and 16 Gb/s upward < missing-spine");
    }

    @Test
    void aMissingCableAboveASpineIsFoundInItsOwnPlane() {
        try (var subnet = open("sim:fat-tree?k=8")) {
            subnet.fabric().control().plug(subnet.fabric().control().find("spine-03-02"), 6, false);
            assertThat(lines(subnet.sweep()))
                    .hasSize(3)
                    .contains("missing-spine spine-03-02 0: no link to core-006; 3 uplinks, where its like have 4");
        }
    }

    @Test
    void aCableThatWentDownOrLeadsToASilentSwitchIsNotMissing() {
        try (var subnet = open("sim:fat-tree?k=8")) {
            FabricControl control = subnet.fabric().control();
            control.inject(control.find("core-001"), Faults.NONE.withLoss(100));
            subnet.sweep();
            control.plug(control.find("leaf-02-01"), 6, false);
            control.limit(control.find("leaf-03-01"), 6, LinkWidth.X1, LinkSpeed.HDR);
            assertThat(subnet.sweep().findings())
                    .extracting(finding -> finding.rule().kind())
                    .containsOnly("silent-node", "link-down", "low-width");
        }
    }

    @Test
    void anUplinkOnTheWrongSpineIsSentToTheRightOne() throws IOException {
        NetFile net = without((one, other) -> one.equals("leaf12") && other.startsWith("spine"));
        Stream.of("spine1", "spine2", "spine2", "spine2").forEach(spine -> net.link("leaf12", spine));

        assertThat(findings(net))
                .containsExactly(
                        "uneven-uplinks leaf12 6: 3 links to spine2 and 1 to spine1, where its like spread them evenly: move this one to spine1");
    }

    @Test
    void uplinksThatNoLeafCanSpreadEvenlyAreNoFinding() throws IOException {
        NetFile net = NetFile.rails(1, 4, 4, 3);
        IntStream.range(0, 4).forEach(leaf -> net.link("leaf1" + (leaf + 1), "spine" + (leaf / 3 + 1)));

        assertThat(findings(net)).isEmpty();
    }

    @Test
    void aStrayLinkInThePortOfAnUplinkIsToBeMovedAndNoCableAdded() throws IOException {
        NetFile net = without((one, other) -> one.matches("leaf1[23]") && other.equals("spine2"))
                .link("leaf12", "spine2")
                .link("leaf13", "spine2")
                .link("leaf12", "leaf13");

        assertThat(findings(net))
                .filteredOn(line -> line.startsWith("uneven-uplinks"))
                .containsExactlyInAnyOrder(
                        "uneven-uplinks leaf12 8: 3 uplinks, where its like have 4: this port's cable belongs at spine2",
                        "uneven-uplinks leaf13 8: 3 uplinks, where its like have 4: this port's cable belongs at spine2");
    }

    @Test
    void aLinkWithinATierIsStray() throws IOException {
        assertThat(findings(NetFile.rails(2, 4, 4, 2).link("leaf11", "leaf12").link("spine1", "spine2")))
                .containsExactlyInAnyOrder(
                        "stray-link leaf11 9: a link within tier 1", "stray-link spine1 17: a link within tier 2");
    }

    @Test
    void theOversubscriptionOfAWholeTierIsToldButIsAFindingOnlyAboveTheSetting() throws IOException {
        assertThat(findings(NetFile.rails(1, 2, 8, 2))).isEmpty();
        assertThat(sweep.skipped().get("oversubscription")).contains("tier 1 is oversubscribed 2.00:1");
        ratio = 1;
        assertThat(findings(NetFile.rails(1, 2, 8, 2))).hasSize(2).allMatch(line -> line.contains("2.00:1"));
        ratio = 2;
        assertThat(findings(NetFile.rails(1, 2, 8, 2))).isEmpty();
    }

    @Test
    void aHostThatLacksAnAdapterIsNamed() throws IOException {
        assertThat(findings(without((one, other) -> one.equals("gpu23 HCA-2"))))
                .containsExactly(
                        "missing-adapter gpu23 HCA-1 1: its host lacks HCA-2: it has 3, where its like have 4");
    }

    @Test
    void aMissingLeafExplainsTheAdaptersThatItsHostsLack() throws IOException {
        assertThat(findings(without((one, other) -> one.equals("leaf23") || other.equals("leaf23"))))
                .contains(
                        "missing-leaf leaf21 0: one rail has no leaf beside this one, so 4 hosts lack HCA-3: gpu21 to gpu24")
                .filteredOn(line -> line.startsWith("missing-adapter") && line.endsWith("< missing-leaf"))
                .hasSize(4);
    }

    @Test
    void twoExchangedAdaptersAreEachSentToTheirLeaf() throws IOException {
        NetFile net = without((one, other) -> one.matches("gpu12 HCA-[34]"))
                .link("gpu12 HCA-3", "leaf14")
                .link("gpu12 HCA-4", "leaf13");
        assertThat(findings(net))
                .containsExactlyInAnyOrder(
                        "wrong-rail leaf14 8: HCA-3 is on the leaf of HCA-4: move it to leaf13",
                        "wrong-rail leaf13 8: HCA-4 is on the leaf of HCA-3: move it to leaf14");
    }

    @Test
    void slowLinksAndBadNamesAreFoundInADump() throws IOException {
        Path dump = Path.of("src/test/resources/degraded.topo");
        assertThat(findings("sim:" + dump))
                .containsExactlyInAnyOrder(
                        "slow-link leaf1 3: 1x HDR, where its neighbours run at 4x HDR",
                        "slow-link leaf1 4: 4x SDR, where its neighbours run at 4x HDR");

        String renamed = Files.readString(dump)
                .replace("n2 HCA-1", "n1 HCA-1")
                .replace("n3 HCA-1", "localhost HCA-1")
                .replace("n4 HCA-1", "MT4129 ConnectX7   Mellanox Technologies");
        assertThat(findings("sim:" + Files.writeString(folder.resolve("renamed.topo"), renamed)))
                .filteredOn(line -> line.contains("-name "))
                .extracting(line -> line.replaceAll(".*: ", ""))
                .containsExactlyInAnyOrder(
                        "2 nodes have this name",
                        "2 nodes have this name",
                        "its host has no name",
                        "it has its factory name");
    }

    @Test
    void whileTheLocalPortIsDownEachFindingStandsAsNotSeen() throws IOException {
        NetFile net = without((one, other) -> one.matches("gpu12 HCA-[34]|leaf23")
                        || other.equals("leaf23")
                        || (one + other).equals("leaf12spine2"))
                .link("gpu12 HCA-3", "leaf14")
                .link("gpu12 HCA-4", "leaf13")
                .link("leaf21", "leaf22")
                .link("localhost HCA-1", "leaf24");
        try (var subnet = open(net.write(folder))) {
            List<Finding.Id> before =
                    subnet.sweep().findings().stream().map(Finding::id).toList();
            assertThat(before.stream().map(Finding.Id::kind).distinct()).hasSize(8);
            subnet.fabric().control().plug(subnet.fabric().control().find("gpu11 HCA-1"), 1, false);

            assertThat(subnet.sweep().findings())
                    .filteredOn(finding -> finding.unseenSince().isPresent())
                    .extracting(Finding::id)
                    .containsExactlyInAnyOrderElementsOf(before);
        }
    }

    private static NetFile without(BiPredicate<String, String> missing) {
        var net = new NetFile();
        net.addRails(2, 4, 4, 2, missing.negate());
        return net;
    }

    private List<String> findings(NetFile net) throws IOException {
        return findings(net.write(folder));
    }

    private List<String> findings(String uri) {
        try (var subnet = open(uri)) {
            sweep = subnet.sweep();
            return lines(sweep);
        }
    }

    private TestSubnet open(String uri) {
        return TestSubnet.open(
                uri,
                new UnevenUplinks(),
                new MissingSpine(),
                new StrayLink(),
                new Oversubscription(ratio),
                new MissingAdapter(),
                new MissingLeaf(),
                new WrongRail(),
                new SlowLink(),
                new FactoryName(),
                new DuplicateName());
    }

    private static List<String> lines(Snapshot sweep) {
        return sweep.findings().stream()
                .map(it -> it.rule().kind() + " " + it.near().name() + " "
                        + it.near().port() + ": " + it.detail()
                        + it.cause().map(cause -> " < " + cause.kind()).orElse(""))
                .toList();
    }
}
