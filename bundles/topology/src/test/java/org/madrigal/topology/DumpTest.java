package org.madrigal.topology;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.topology.Texts.DUMP;
import static org.madrigal.topology.Texts.read;
import static org.madrigal.topology.Texts.write;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.testsupport.SharedFolder;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;

class DumpTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void keepsWhatTheDumpSays() throws IOException {
        Topology topology = read(DUMP);
        Node box = topology.nodes().get(0);
        Node host = topology.nodes().get(1);

        assertThat(topology).hasToString("3 nodes and 4 links");
        assertThat(topology.origin()).isSameAs(host.port(2));
        assertThat(box.name()).isEqualTo("enhanced-2 lid 7");
        assertThat(box.switchInfo().orElseThrow().hasEnhancedPort0()).isFalse();
        assertThat(box.port(200).lid()).isEqualTo(Lid.of(49151));
        assertThat(box.port(200).peer()).containsSame(box.port(199));
        assertThat(host.name()).isEqualTo("a \"b\" \\c # w=1");
        assertThat(host.ports())
                .map(port -> port.guid() + " " + port.lid() + " " + port.width() + port.speed())
                .containsExactly(
                        "0xf000000000000011 4 4xFDR10", "0xf000000000000012 8 2xXDR", "0x0000000000000000 0 ?????");
        assertThat(write(topology)).isEqualTo(DUMP);
    }

    @Test
    void looksUpByLidGuidOrName() throws IOException {
        Topology topology = read(DUMP);
        Node host = topology.nodes().get(1);

        assertThat(topology.port(Lid.of(7))).containsSame(host.port(1));
        assertThat(Stream.of(0, 3, 9, 65535))
                .allMatch(lid -> topology.port(Lid.of(lid)).isEmpty());
        assertThat(Stream.of(host.name(), "H-f000000000000010", "0xf000000000000012"))
                .allMatch(text -> topology.find(text).equals(List.of(host)));
        assertThat(topology.find("a")).isEmpty();
    }

    static Stream<String> savedDifferently() {
        return Stream.of(
                DUMP.replace("\n", "\r\n"),
                DUMP.replace("\n", "\r\r\n"),
                DUMP.replace("\n", "   \n  ").strip(),
                DUMP.replace("\t", "        "),
                DUMP.replace("\t", ""),
                DUMP.replace('\t', (char) 0xA0),
                DUMP.replace("\n\n", "\n"),
                (char) 0xFEFF + DUMP,
                "\033]0;root@host:~\007\033[?2004l\r" + DUMP.replace("Switch", "\033[01;31m\033[KSwitch\033[m\033(B"),
                DUMP.replace("\n[199]", "\n\033[7m--More--(42%)\033[27m\r\033[K[199]"),
                DUMP.replace("4xNDR", "4xNDR s=0 w=2 v=4"),
                DUMP.replace("4xNDR", "4xQDR s=0 w=2 v=4 e=8"),
                DUMP.replace("4xNDR", "4x??? e=8 s=0"),
                DUMP.replaceFirst("4xFDR10", "4xQDR"),
                DUMP.replaceFirst("2xXDR", "?????"),
                DUMP.replace("[2]\t\"H", "[2][ext 7]\t\"H")
                        .replace("\"[2]\t", "\"[2][ext 7]\t")
                        .replace("=0xa0", "=0xa0\t\t# Chassis 1")
                        .replace("(a1)", "(a1)\t# ISR9288 Spine 1 Chip 1")
                        .replace("0012\n\n", "0012\n\nChassis 1 (guid 0xa0)\n\n# Spine Nodes\n")
                        .replace("vendid=0x0", "Non-Chassis Nodes\n\nvendid=0x0"));
    }

    @ParameterizedTest
    @MethodSource("savedDifferently")
    void readsAsTheCleanDumpDoes(String text) throws IOException {
        assertThat(write(read(text))).isEqualTo(DUMP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void readsWhatPowerShellSaves(String charset) throws IOException {
        assertThat(write(read(((char) 0xFEFF + DUMP).getBytes(charset), warnings::add)))
                .isEqualTo(DUMP);
    }

    @Test
    void skipsForeignLinesWithAWarningEach() throws IOException {
        String text = "[root@host ~]# ibnetdiscover\n"
                + DUMP.replace("[3]\t\"R", "ibwarn: [71] mad_rpc: failed\n[3]\t\"R") + "[1]+  Done";

        assertThat(write(read(text.getBytes(UTF_8), warnings::add))).isEqualTo(DUMP);
        assertThat(warnings)
                .hasSize(3)
                .first()
                .isEqualTo("f.topo:1: skipped '[root@host ~]# ibnetdiscover', which is no part of a topology");
    }

    @Test
    void stopsWarningAfterTwenty() throws IOException {
        read(("noise\n".repeat(1000) + DUMP).getBytes(UTF_8), warnings::add);

        assertThat(warnings).hasSize(21).last().asString().contains("more warnings follow");
    }

    @Test
    void completesALinkFromItsOtherEnd() throws IOException {
        String cut = DUMP.substring(0, DUMP.indexOf("[1](b1) \t\"S"));

        assertThat(write(read(cut.getBytes(UTF_8), warnings::add))).isEqualTo(DUMP);
        assertThat(warnings)
                .containsExactly("f.topo:13: the link to port 1 of R-00000000000000b0 is listed at this end only");
    }

    @Test
    void saysWhenItCannotKeepAName() throws IOException {
        assertThat(read(DUMP.getBytes(ISO_8859_1), warnings::add).find("Z?rich"))
                .hasSize(1);
        assertThat(read(DUMP.replace("Zürich", "a" + "ü".repeat(32)).getBytes(UTF_8), warnings::add)
                        .find("a" + "ü".repeat(31)))
                .hasSize(1);
        assertThat(warnings)
                .containsExactly(
                        "f.topo:28: the name is not in UTF-8, and is read as 'Z?rich'",
                        "f.topo:28: the name is cut to the 64 bytes that a node can hold");
    }

    @Test
    void manyPortsMayHaveNoLid() throws IOException {
        String unassigned = DUMP.replaceAll("lid (4|8)\\b", "lid 65535").replaceAll("lid (2|49151)\\b", "lid 0");

        assertThat(read(unassigned).nodes())
                .noneMatch(node -> node.mainPort().lid().isUnicast());
        assertThat(write(read(unassigned))).isEqualTo(unassigned);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "R-00000000000000b0"[1] | "R-00000000000000b9"[1] | 13: the link leads to R-00000000000000b9, which is not described
            "R-00000000000000b0"[1] | "R-00000000000000b0"[2] | 13: the link leads to port 2 of R-00000000000000b0, whose last port is 1 by line 28
            a1"[199]                | a1"[198]                | 14: the link leads to port 200 of S-00000000000000a1, but line 15 links that to port 198
            [2](f000000000000012)   | [2](f000000000000099)   | 12: port 2 of H-f000000000000010 has the GUID 0xf000000000000099 here, but 0xf000000000000012 in line 23
            lid 8 2xXDR             | lid 9 2xXDR             | 12: port 2 of H-f000000000000010 has the LID 9 here, but 8 in line 23
            lid 8 lmc 0             | lid 65536 lmc 0         | 23: a LID must be 0 to 65535, not 65536
            lid 8 lmc 0             | lid 8 lmc 8             | 23: an LMC must be 0 to 7, not 8
            (a1)                    | (b1)                    | 29: the port GUID 0x00000000000000b1 already belongs to the port in line 10
            200 "S                  | 199 "S                  | 15: a port of S-00000000000000a1 must be 1 to 199, not 200
            200 "S                  | 256 "S                  | 10: the number of ports must be 1 to 255, not 256
            [199]                   | [3]                     | 14: port 3 of S-00000000000000a1 is already described in line 13
            1 "R-00000000000000b0"  | 1 "H-f000000000000010"  | 28: H-f000000000000010 is already described in line 21
            rtguid=0xb0             | rtguid=0xb7             | 28: R-00000000000000b0 follows a line that gives it the GUID 0x00000000000000b7
            devid=0xc738            | devid=0xc7g8            | 7: '0xc7g8' is not valid as devid
            Zürich" lid 2 12xSDR    | Zür                     | 13: cannot read '"Zür'
            """)
    void refusesAContradictionWithItsLine(String from, String to, String message) {
        String text = DUMP.replaceFirst(Pattern.quote(from), to);

        assertThatThrownBy(() -> read(text))
                .isInstanceOf(TopologyFormatException.class)
                .hasMessageStartingWith("f.topo:" + message);
    }

    @Test
    void readsTheDumpOfAFabricWithADuplicateLidAndWarns() throws IOException {
        String text = DUMP.replace("lid 8", "lid 7");

        Topology topology = read(text.getBytes(StandardCharsets.UTF_8), warnings::add);

        assertThat(warnings).singleElement().asString().contains("23", "LID 7 already belongs to the port in line 22");
        assertThat(write(topology)).isEqualTo(text);
    }

    @Test
    void refusesWhatIsNoTopology(@TempDir Path folder) {
        assertThatThrownBy(() -> read("")).hasMessageStartingWith("f.topo: no Switch, Ca or Rt is described");
        assertThatThrownBy(() -> read("x".repeat(5000))).hasMessageContaining("f.topo:1:", "4096 characters");
        assertThatThrownBy(() -> TopologyReader.read(folder, warnings::add)).hasMessageStartingWith(folder.toString());
    }

    @Test
    void refusesAnEndlessFile() {
        var endless = new InputStream() {
            @Override
            public int read() {
                return '#';
            }

            @Override
            public int read(byte[] into, int at, int length) {
                Arrays.fill(into, at, at + length, (byte) '#');
                return length;
            }
        };

        assertThatThrownBy(() -> TopologyReader.read("pipe", endless, warnings::add))
                .hasMessage("pipe: a topology file has at most 128 MiB");
    }

    @Test
    void refusesTooManyPortsWhereTheLimitIsPassed() {
        String text = IntStream.range(0, 8000)
                .mapToObj(at -> "Switch 250 \"s" + at + "\"\n")
                .collect(Collectors.joining());

        assertThatThrownBy(() -> read(text + "Ca 1 \"h\""))
                .hasMessage("f.topo:8001: a topology has at most 65536 nodes and 2000000 ports");
    }

    @ParameterizedTest
    @CsvSource({"lab-15, 2, 13, 16, 1", "dgx-ndr-622, 40, 582, 1114, 40", "selene-5007, 666, 4341, 12852, 666"})
    void aRealDumpIsWrittenBackLineForLine(String name, int switches, int adapters, int links, int aggregationNodes)
            throws IOException {
        Path file = SharedFolder.file("topologies/" + name + ".topo");

        Topology topology = TopologyReader.read(file, warnings::add);

        assertThat(warnings).isEmpty();
        assertThat(topology.nodes(NodeType.SWITCH)).hasSize(switches);
        assertThat(topology.nodes(NodeType.CA)).hasSize(adapters);
        assertThat(topology.linkCount()).isEqualTo(links);
        assertThat(topology.nodes().stream().filter(Node::isAggregationNode)).hasSize(aggregationNodes);
        assertThat(write(topology).strip().lines().skip(2).toList())
                .isEqualTo(Files.readString(file).strip().lines().skip(2).toList());
    }
}
