package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.testsupport.SharedFolder;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PortState;

/** The tests of the embedded fabric are in this module because they need the core, as the kit does. */
class OpeningTest {
    private static final String STAR = """
            switchguid=0x100
            Switch 8 "S-0000000000000100" # "hub" base port 0 lid %d lmc 0
            [1] "H-0000000000000200"[1](201) # "a" lid %d 4xEDR
            [2] "H-0000000000000300"[1](301) # "b" lid %d 4xEDR
            [3] "H-0000000000000300"[2](302) # "b" lid %d 4xEDR

            caguid=0x200
            Ca 2 "H-0000000000000200" # "a"
            [1](201) "S-0000000000000100"[1] # lid %2$d lmc 0 "hub" lid %1$d 4xEDR

            caguid=0x300
            Ca 2 "H-0000000000000300" # "b"
            [1](301) "S-0000000000000100"[2] # lid %3$d lmc 0 "hub" lid %1$d 4xEDR
            [2](302) "S-0000000000000100"[3] # lid %4$d lmc 2 "hub" lid %1$d 4xEDR
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lab-15", "dgx-ndr-622", "selene-5007"})
    void everyPortOfARealDumpAnswersAtItsOwnLid(String name) throws IOException {
        Path file = SharedFolder.file("topologies/" + name + ".topo");
        Topology topology = TopologyReader.read(file, warning -> {});

        try (var fabric = TestFabric.open("sim:" + file, new Echo())) {
            assertThat(local(fabric).gid().interfaceId())
                    .isEqualTo(topology.origin().guid().value());
            for (Node node : topology.nodes()) {
                assertThat(Echo.name(fabric.call(Echo.ping(node.mainPort().lid()))))
                        .isEqualTo(node.name());
            }
            assertThat(fabric.drops()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"7, 0, 65535, 7, 1, 2", "0, 49151, 49152, 1, 49151, 2"})
    void unusableLidsAreReplacedAndTheRestKept(int hub, int a, int b, int newHub, int newA, int newB)
            throws IOException {
        try (var fabric = TestFabric.open(star(hub, a, b, 8), new Echo())) {
            assertThat(Stream.of(newHub, newA, newB).map(lid -> Echo.name(fabric.call(Echo.ping(Lid.of(lid))))))
                    .containsExactly("hub", "a", "b");
        }
    }

    @Test
    void theMostSwitchesOpenAndOneMoreIsRefused(@TempDir Path scratch) throws IOException {
        String switches = IntStream.range(0, 8192)
                .mapToObj(at -> "Switch 8 \"s" + at + "\"\n")
                .collect(Collectors.joining());
        Path file = scratch.resolve("net");

        try (var most = TestFabric.open("sim:" + Files.writeString(file, switches))) {
            assertThat(most.control().nodes()).hasSize(8192);
        }
        Files.writeString(file, switches + "Switch 8 \"more\"");
        assertThatThrownBy(() -> TestFabric.open("sim:" + file))
                .hasMessageEndingWith("at most 8192 switches, not 8193");
    }

    @Test
    void aBaseLidThatDoesNotFitItsLmcIsReplacedByOneThatDoes() throws IOException {
        try (var fabric = TestFabric.open(star(1, 2, 3, 21) + "?node=0x302")) {
            assertThat(local(fabric).lid()).isEqualTo(Lid.of(4));
        }
    }

    @Test
    void aPortAnswersAtEachLidOfItsLmc() throws IOException {
        var echo = new Echo();
        try (var fabric = TestFabric.open(star(1, 2, 3, 8) + "?node=a", echo)) {
            Received reply = fabric.call(Echo.ping(Lid.of(11)));

            assertThat(echo.heard.get(0).source().pathBits()).isEqualTo(3);
            assertThat(echo.heard.get(0).entryPort()).isEqualTo(2);
            assertThat(reply.source().lid()).isEqualTo(Lid.of(11));
        }
    }

    @ParameterizedTest
    @CsvSource({"hub, 0x100, 0", "b, 0x301, 1", "0x300, 0x301, 1", "0x302, 0x302, 2"})
    void theNodeOptionPicksThePublishedPort(String node, long portGuid, int number) throws IOException {
        try (var fabric = TestFabric.open(star(1, 2, 3, 8) + "?node=" + node)) {
            assertThat(local(fabric).gid().interfaceId()).isEqualTo(portGuid);
            assertThat(local(fabric).number()).isEqualTo(number);
            assertThat(fabric.platform().ports().get(0).attachedPorts()).isEqualTo(5);
        }
    }

    @Test
    void withNoSubnetManagerOnlyDirectedRoutesWork() {
        try (var fabric = TestFabric.open("sim:fat-tree?k=4&sm=none", new Echo())) {
            assertThat(local(fabric).state()).isEqualTo(PortState.INITIALIZE);
            assertThat(local(fabric).lid()).isEqualTo(Lid.UNASSIGNED);
            assertThat(Echo.name(fabric.call(Echo.smp(DirectedRoute.of(1, 3))))).isEqualTo("spine-01-01");
            assertThatThrownBy(() -> fabric.call(Echo.ping(Lid.of(2))))
                    .hasMessageContaining("no subnet manager has run");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sim:fat-tree           | sim:fat-tree?k=36
            sim:fat-tree?k=5       | even number
            sim:?k=4               | unknown option 'k'
            sim:?sm=opensm         | sm can only be none
            sim:?seed=x            | seed must be a whole number
            sim:?delay=200         | not a delay such as 200us
            sim:?delay=61s         | from 0 to 60s
            sim:?node=nobody       | no node with the name or GUID
            sim:no-such.topo       | no-such.topo
            """)
    void aBadUriIsRefusedWithItsCause(String uri, String cause) {
        assertThatThrownBy(() -> TestFabric.open(uri)).hasMessageContaining(cause);
    }

    @Test
    void theDemoHasTrafficThatBothEndsOfALinkAgreeOnAndThatStopsWithTheLink() {
        try (var fabric = TestFabric.open("sim:")) {
            FabricControl control = fabric.control();
            Guid host = control.find("host-00002");
            fabric.advance(Duration.ofSeconds(10));
            long words = control.counter(host, 1, Counter.XMIT_DATA);

            assertThat(words * 32 / 10).isBetween(100_000_000L, 200_000_000_000L);
            assertThat(control.counter(control.find("leaf-01-01"), 2, Counter.RCV_DATA))
                    .isEqualTo(words);
            assertThat(control.counter(control.find("leaf-03-02"), 5, Counter.SYMBOL_ERRORS))
                    .isEqualTo(40);

            control.plug(host, 1, false);
            fabric.advance(Duration.ofSeconds(10));
            assertThat(control.counter(host, 1, Counter.XMIT_DATA)).isEqualTo(words);
        }
    }

    private String star(int hub, int a, int b1, int b2) throws IOException {
        return "sim:" + Files.writeString(folder.resolve("star.topo"), STAR.formatted(hub, a, b1, b2));
    }

    private static LocalPort local(TestFabric fabric) {
        return fabric.port().local().orElseThrow();
    }
}
