package org.madrigal.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.topology.Texts.read;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.wire.Guid;

class NetFileTest {
    @Test
    void choosesGuidsAsIbsimDoesAndLeavesLidsToTheSubnetManager() throws IOException {
        Topology topology = read("""
                Hca 2 "one"
                [2] "leaf" [1]
                Hca 1 "two"  # second host
                [1] "leaf"[2]  # the short cable
                Switch 8 "leaf"
                [1] "one"[2]
                [2] "two"
                hcaguids+0x10
                Hca 1 "spare"
                """);

        assertThat(topology.nodes())
                .map(Node::toString)
                .containsExactly(
                        "H-0000000000100000 \"one\"",
                        "H-0000000000100003 \"second host\"",
                        "S-0000000000200000 \"leaf\"",
                        "H-0000000000100010 \"spare\"");
        assertThat(topology.origin().guid()).isEqualTo(Guid.of(0x100002));
        assertThat(topology.linkCount()).isEqualTo(2);
        assertThat(topology.nodes()).noneMatch(node -> node.mainPort().lid().isUnicast());
    }

    @ParameterizedTest
    @CsvSource({
        "'', '', '', 4xSDR",
        "'', w=3 s=7, w=1 s=3, 1xDDR",
        "'', s=0, s=0, 4xQDR",
        "'', e=15 s=7, s=7 e=3, 4xEDR",
        "width=8, '', '', 12xSDR",
        "extspeed=7, '', '', 4xHDR"
    })
    void aLinkRunsAtTheBestRateThatBothEndsEnable(String setting, String one, String other, String rate)
            throws IOException {
        Port port = read(backToBack(setting, one, other)).origin();

        assertThat(port.width().toString() + port.speed()).isEqualTo(rate);
    }

    @Test
    void refusesEndsWithNoWidthInCommon() {
        assertThatThrownBy(() -> read(backToBack("", "w=1", "w=2")))
                .hasMessage("f.topo:3: port 1 of b has the rate 1xSDR here, but 4xSDR in line 5");
    }

    @Test
    void refusesToLeaveOutAnIncludedFile() {
        assertThatThrownBy(() -> read("include \"rack.net\"")).hasMessageStartingWith("f.topo:1: ibsim's includes");
    }

    @Test
    void refusesTwoNodesWithOneGuid() {
        assertThatThrownBy(() -> read("caguid=0x10\nCa 1 \"a\"\ncaguid=0x10\nCa 1 \"b\""))
                .hasMessage("f.topo:4: the GUID 0x0000000000000010 already belongs to H-0000000000000010 \"a\"");
    }

    private static String backToBack(String setting, String one, String other) {
        return "%s\nHca 1 \"a\"\n[1] \"b\"[1] %s\nHca 1 \"b\"\n[1] \"a\"[1] %s\n".formatted(setting, one, other);
    }
}
