package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.console.ib.internal.counters.QueryErrorsCommand;
import org.madrigal.console.ib.internal.node.AddressCommand;
import org.madrigal.console.ib.internal.node.PortStateCommand;
import org.madrigal.console.ib.internal.node.SmpDumpCommand;
import org.madrigal.console.ib.internal.node.SmpQueryCommand;
import org.madrigal.console.ib.internal.routes.DumpTablesCommand;
import org.madrigal.console.ib.internal.routes.RouteCommand;
import org.madrigal.console.ib.internal.routes.TraceCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.console.ib.internal.topology.LinkInfoCommand;
import org.madrigal.console.ib.internal.topology.NodeListCommand;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The names, rates and ports that other tools have got wrong. */
class AwkwardFabricTest {
    private static final String LONGEST = "A".repeat(64);
    private static final String ODD = "a \"b\" \\N &lt; é;$(x)";
    private static final String NET = """
            devid=0xc738
            Hca 1 "near" # "o0001 HCA-1"
            [1] "big"[1] # "" lid 0 4xEDR

            Switch 200 "big" # "base-1" base port 0 lid 10 lmc 0
            [1] "near"[1] # "" lid 0 4xEDR
            [2] "twin"[1] # "" lid 0 4xHDR
            [3] "long"[1] # "" lid 0 4xFDR10
            [129] "managed"[1] # "" lid 0 2xXDR

            Switch 4 "managed" # "MF0;enhanced-2:MQM8700/U1" enhanced port 0 lid 11 lmc 0
            [1] "big"[129] # "" lid 0 2xXDR
            [2] "odd"[1] # "" lid 0 4xNDR
            [3] "sharp1"[1]
            [4] "sharp2"[1]

            Hca 1 "twin" # "o0001 HCA-2"
            [1] "big"[2] # "" lid 0 4xHDR

            Hca 1 "long" # "%s"
            [1] "big"[3] # "" lid 0 4xFDR10

            Hca 1 "odd" # "%s"
            [1] "managed"[2] # "" lid 0 4xNDR

            vendid=0x2c9
            devid=0xcf09
            Hca 1 "sharp1" # "Aggregation Node"
            [1] "managed"[3]

            vendid=0x2c9
            devid=0xcf09
            Hca 1 "sharp2" # "Aggregation Node"
            [1] "managed"[4]
            """.formatted(LONGEST, ODD);

    @TempDir
    Path folder;

    @AutoClose
    FabricConsole console;

    @BeforeEach
    void open() throws IOException {
        console = new FabricConsole("sim:" + Files.writeString(folder.resolve("awkward.net"), NET));
    }

    @Test
    void aHostMeansAllItsAdaptersWhereAListMakesSense() {
        assertThat(console.run(LinkInfoCommand.class, "-G o0001").lines())
                .filteredOn(line -> line.startsWith("CA: "))
                .hasSize(2)
                .allMatch(line -> line.contains("o0001"));
        assertThat(console.run(QueryErrorsCommand.class, "--skip-sl -G o0001")).contains("2 nodes checked");
    }

    @Test
    void namesAreWholeAndNodesThatShareOneStayApart() throws IOException {
        JsonNode hosts = console.json(NodeListCommand.Hosts.class, "");

        assertThat(hosts.findValuesAsText("name"))
                .containsExactlyInAnyOrder(
                        "o0001 HCA-1", "o0001 HCA-2", LONGEST, ODD, "Aggregation Node", "Aggregation Node");
        assertThat(hosts).extracting(host -> host.get("guid")).doesNotHaveDuplicates();
        assertThat(console.run(SmpDumpCommand.class, "-s " + LONGEST + " NodeDescription"))
                .isEqualTo(LONGEST + "\n");
    }

    @Test
    void aSwitchsNameIsNotTakenForItsKindOfPort0() {
        assertThat(console.run(NodeListCommand.Switches.class, "").lines())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith(" ports 200 \"base-1\" base port 0 lid 10 lmc 0"),
                        line -> assertThat(line)
                                .endsWith(" ports 4 \"MF0;enhanced-2:MQM8700/U1\" enhanced port 0 lid 11 lmc 0"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "enhanced-2",
                "MF0;enhanced-2:MQM8700/U1",
                "MF0_enhanced-2:MQM8700/U1",
                "-D enhanced-2",
                "-G enhanced-2"
            })
    void aNameGoesWhereverAnAddressDoes(String address) {
        assertThat(console.run(AddressCommand.class, "-L " + address)).isEqualTo("LID start 11 end 11\n");
    }

    @Test
    void aNameFromTheMapIsShownAndIsAnAddress() throws IOException {
        Path map = Files.writeString(
                folder.resolve("names"), "<guid> \"x\"\n" + console.control.find("base-1") + " \"rack4\"\n");

        assertThat(console.run(SmpQueryCommand.class, "nd rack4 --node-name-map " + map))
                .endsWith(".rack4\n");
        assertThat(console.errors()).hasLineCount(1).contains("names:1: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            o0001            | 'o0001' is ambiguous: it fits 2 nodes, H-
            Aggregation_Node | 'Aggregation_Node' is ambiguous: it fits 2 nodes
            o0002            | 'o0002' is not a LID, and no node has that name
            0                | a port's LID is from 1 to 49151, not 0
            65535            | a port's LID is from 1 to 49151, not 65535
            4000             | to LID 4000: no answer
            """)
    void anAddressThatFitsNoOneNodeSaysWhy(String address, String cause) {
        assertThatThrownBy(() -> console.run(AddressCommand.class, address)).hasMessageContaining(cause);
    }

    @Test
    void tabOffersNamesAsWordsThatTheConsoleLeavesAlone() {
        List<String> words = console.candidates(TraceCommand.class, IbCommand.ADDRESS);

        assertThat(words).contains("o0001_HCA-2", "a__b___N__lt______x_").hasSize(7);
        assertThat(console.run(SmpQueryCommand.class, "nd a__b___N__lt______x_"))
                .endsWith(ODD + "\n");
    }

    @Test
    void eachPortHasItsOwnRateAndOneThatIsDownHasNone() throws IOException {
        JsonNode ports = console.json(LinkInfoCommand.class, "-G base-1").get(0).get("ports");

        assertThat(IntStream.of(1, 2, 3, 4, 129)
                        .mapToObj(port -> ports.get(port - 1).get("speed").asText()))
                .containsExactly("EDR", "HDR", "FDR10", "null", "XDR");
        assertThat(console.run(LinkInfoCommand.class, "-G enhanced-2"))
                .contains("1[  ] ==( 2X         212.5 Gbps Active/  LinkUp)==>      10  129[  ] \"base-1\" ( )")
                .contains("2[  ] ==( 4X        106.25 Gbps Active/  LinkUp)==>");
    }

    @Test
    void aLinkBelowItsBestSaysWhatItCouldBe() {
        console.control.limit(console.control.find("base-1"), 2, LinkWidth.X1, LinkSpeed.FDR);

        assertThat(console.run(LinkInfoCommand.class, "-G o0001_HCA-2"))
                .endsWith("\"base-1\" (Could be 4X Could be 53.125 Gbps)\n");
        console.run(PortStateCommand.class, "base-1 2");
        assertThat(console.errors())
                .contains("runs at 1x, though both ends have 4x", "runs at FDR, though both ends have HDR");
    }

    @Test
    void routesLeadThroughPortsAbove127() {
        assertThat(console.run(RouteCommand.class, "10 11 11")).contains("\n0x000b 129 : (Switch portguid ");
        assertThat(console.run(DumpTablesCommand.class, "-n 11 11")).contains("\n0x000b 129 \n", "\n0x000b 000 \n");
        assertThat(console.run(TraceCommand.class, "o0001_HCA-2 11")).contains("\n[129] -> switch port ");
    }

    @Test
    void theStateOfABasePort0IsIgnoredAndThatOfAnEnhancedOneIsNot() {
        MadAgent down = () -> Routes.of(MadClass.DIRECTED_SMP).onGet(PortInfo.TYPE, exchange -> {
            LocalPort local = exchange.port().local().orElseThrow();
            if (local.number() == 0 && exchange.request().modifier() == 0) {
                exchange.reply(PortInfo.TYPE
                        .zero()
                        .with(PortInfo.LID, local.lid())
                        .with(PortInfo.STATE, PortState.DOWN.code()));
            } else {
                exchange.decline();
            }
        });
        console.fabric.deploy(down, Map.of("service.ranking", 10));

        assertThat(console.run(TraceCommand.class, "o0001_HCA-1 o0001_HCA-2")).endsWith("\"o0001 HCA-2\"\n");
        assertThat(console.run(TraceCommand.class, "o0001_HCA-1 11")).doesNotContain("To ");
        assertThat(console.errors()).contains("enhanced-2", "is in the state Down");
    }

    @Test
    void onlyAnEnhancedPort0HasCounters() throws IOException {
        JsonNode nodes =
                console.json(QueryErrorsCommand.class, "--counters --skip-sl").get("nodes");

        assertThat(nodes)
                .hasSize(8)
                .filteredOn(node -> node.at("/ports/0/link/port").asInt() == 0)
                .extracting(node -> node.get("name").asText())
                .containsExactly("MF0;enhanced-2:MQM8700/U1");
    }

    @Test
    void aNameStaysTextInGraphviz() {
        assertThat(console.run(IbnetdiscoverCommand.class, "--graphviz"))
                .contains("[label=\"a \\\"b\\\" \\\\N &amp;lt; é;$(x)\", shape=ellipse];\n")
                .contains("[taillabel=129, headlabel=1, label=\"2xXDR\"];\n");
    }

    @Test
    void slurmGetsPlainNamesEachHostOnceAndOneSwitchAboveAll() throws IOException {
        Path map = Files.writeString(folder.resolve("names"), console.control.find(LONGEST) + " \"gpu[1-9],x\"\n");

        assertThat(console.run(IbnetdiscoverCommand.class, "--slurm --node-name-map " + map)
                        .lines()
                        .filter(line -> !line.startsWith("#")))
                .containsExactly(
                        "SwitchName=base-1 Nodes=o0001",
                        "SwitchName=enhanced-2 Nodes=a",
                        "SwitchName=fabric Switches=base-1,enhanced-2");
        assertThat(console.errors()).hasLineCount(1).contains("\"gpu[1-9],x\" is left out");
    }
}
