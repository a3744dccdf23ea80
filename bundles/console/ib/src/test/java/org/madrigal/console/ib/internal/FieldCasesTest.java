package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.console.ib.internal.counters.PerfQueryCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** Small files in the shape of those that sites have. */
class FieldCasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases").toAbsolutePath();

    private final List<String> warnings = new ArrayList<>();

    @AutoClose
    private FabricConsole console;

    @Test
    void aReportOfPortsLoadsAsADumpDoes() {
        assertThat(discover("ports-report.txt", ""))
                .contains("\"leaf1\" base port 0 lid 1", "\"n1 HCA-1\" lid 2 4xQDR")
                .doesNotContain("SDR");
    }

    @Test
    void aFabricsOwnReportOfPortsGivesItsCablesBack(@TempDir Path folder) throws IOException {
        console = new FabricConsole("sim:");
        Path report = Files.writeString(folder.resolve("ports"), console.run(IbnetdiscoverCommand.class, "-p"));

        assertThat(TopologyReader.read(report, warnings::add)).hasToString("99 nodes and 161 links");
        assertThat(warnings).isEmpty();
    }

    @Test
    void endsThatDisagreeAboutTheRateAreAWarningAndTheLowerCounts() throws IOException {
        assertThat(discover("rate-disagree.topo", "")).contains("\"n3 HCA-1\" lid 4 1xHDR");
        read("rate-disagree.topo");
        assertThat(warnings)
                .singleElement()
                .asString()
                .containsPattern("topo:\\d+: .* 1xHDR here, but 4xHDR in line \\d+");
    }

    @Test
    void aRateThatWasNotReadIsNeverShownAsIfItHadBeen() throws IOException {
        assertThat(discover("unknown-rate.topo", "")).contains("\"n2 HCA-1\" lid 3 4x???", "\"n3 HCA-1\" lid 4 ??HDR");
        read("unknown-rate.topo");
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("is not known"));
    }

    @Test
    void ibsimsCommandsAreCarriedOut() throws IOException {
        Topology net = read("keywords.net");

        assertThat(net.find("h1").get(0).lid()).isEqualTo(Lid.of(77));
        assertThat(net.find("h2").get(0).port(1).isLinked()).isFalse();
        assertThat(warnings).isEmpty();
    }

    @Test
    void thePlanesOfAPortMayShareItsGuidAndLid() throws IOException {
        assertThat(read("xdr-planes.topo")).hasToString("4 nodes and 4 links");
        assertThat(warnings).isEmpty();
    }

    @Test
    void theLocalAdaptersOtherPlanesAreNamed() {
        assertThat(discover("planes.topo", "-S")).hasLineCount(1);
        assertThat(console.errors().lines())
                .satisfiesExactly(
                        second -> assertThat(second).contains("port 2", "cannot reach"),
                        third -> assertThat(third).contains("port 3"));
    }

    @Test
    void slurmGetsNoAdapterWithoutAHostName() {
        assertThat(discover("localhost.topo", "--slurm")).isEqualTo("""
                SwitchName=leaf1 Nodes=n1
                SwitchName=leaf2 Nodes=n3
                SwitchName=spine1 Switches=leaf1,leaf2
                """);
        assertThat(console.errors()).contains("H-bb00000000000020", "H-bb00000000000040", "H-bb00000000000050");
    }

    @Test
    void slurmGetsNoLeafWithoutHosts() {
        assertThat(discover("empty-leaf.topo", "--slurm"))
                .endsWith("SwitchName=spine1 Switches=leaf1,leaf2\n")
                .doesNotContain("leaf3");
    }

    @Test
    void aPatternPicksTheAdaptersOfHostsThatAreUnderSeveralLeaves() {
        assertThat(discover("storage-leaf.topo", "--slurm")).contains("stor1");
        assertThat(console.errors()).contains("2 hosts", "--adapters");

        assertThat(console.run(IbnetdiscoverCommand.class, "--slurm --adapters mlx5_0"))
                .contains("Nodes=n1\n")
                .doesNotContain("stor1");
        assertThat(console.errors()).isEmpty();
    }

    @Test
    void anAdapterThatIsNamedNeedsNoPortNumber() {
        console = new FabricConsole("sim:" + CASES.resolve("ok.topo"));

        assertThat(console.run(PerfQueryCommand.class, "n3")).contains("port 1 ");
        assertThat(console.run(PerfQueryCommand.class, "--node-name-map " + CASES.resolve("ok.map") + " n2"))
                .contains("Lid 3 port 1 ");
    }

    @Test
    void anHdrLinkCanRunAt2x() {
        console = new FabricConsole("sim:fat-tree?k=4");
        console.control.limit(console.control.find("host-00002"), 1, LinkWidth.X2, LinkSpeed.HDR);

        assertThat(console.run(IbnetdiscoverCommand.class, "")).containsPattern("\"host-00002\" lid \\d+ 2xHDR");
    }

    private String discover(String file, String options) {
        console = new FabricConsole("sim:" + CASES.resolve(file));
        return console.run(IbnetdiscoverCommand.class, options);
    }

    private Topology read(String file) throws IOException {
        return TopologyReader.read(CASES.resolve(file), warnings::add);
    }
}
