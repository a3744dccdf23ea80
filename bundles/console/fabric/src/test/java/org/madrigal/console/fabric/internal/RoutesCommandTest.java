package org.madrigal.console.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.discovery.internal.MappedFinder;
import org.madrigal.client.discovery.internal.OpenSmKeys;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;

/** On a fat tree of 16 hosts, whose 240 paths go up and then down. IbdmchkIT compares OpenSM's tables with ibdmchk. */
class RoutesCommandTest {
    private static final String LEAF = "leaf-02-01";

    /** On port 1 of that leaf. */
    private static final String HOST = "host-00005";

    @AutoClose
    private TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Sma());

    private String text;

    @Test
    void aTreeIsSound() throws Exception {
        JsonNode routes = routes();

        assertThat(text).isEqualTo("240 paths between adapters through 20 switches: 0 missing, 0 credit loops\n");
        assertThat(routes.path("creditLoops")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"255, no-entry", "2, wrong-port", "0, wrong-port", "3, forwarding-loop"})
    void aWrongEntryAtTheLastSwitchBreaksEveryPathToItsHost(int exit, String cause) throws Exception {
        route(LEAF, HOST, exit);

        JsonNode routes = routes();
        assertThat(routes.path("missingPaths").asInt()).isEqualTo(15);
        assertThat(routes.path("breaks").findValuesAsText("cause")).containsOnly(cause);
        assertThat(text)
                .containsPattern("see ibtracert \\d+ " + fabric.lid(HOST).value());
    }

    @Test
    void aLinkThatNobodyRoutesAroundBreaksThePathsOverIt() throws Exception {
        route(LEAF, HOST, 1);
        fabric.control().plug(fabric.control().find(LEAF), 3, false);

        assertThat(routes().path("breaks").findValuesAsText("cause")).containsOnly("dead-link");
    }

    @Test
    void aPathThatGoesDownAndUpAgainIsLong() throws Exception {
        route("leaf-02-02", HOST, 3);
        route("spine-02-02", HOST, 2);
        route("spine-02-01", HOST, 1);

        JsonNode routes = routes();
        assertThat(routes.path("missingPaths").asInt()).isZero();
        assertThat(routes.at("/longestDetour/hops").asInt()
                        - routes.at("/longestDetour/shortest").asInt())
                .isEqualTo(2);
    }

    @Test
    void aSwitchThatUsesOneUplinkIsUneven() throws Exception {
        for (int host = 7; host <= 20; host++) {
            route(LEAF, "host-%05d".formatted(host > 16 ? host - 16 : host), 3);
        }

        routes();
        assertThat(text).containsPattern("leaf-02-01.* port 3 to .*: 14, where 7 would be even");
    }

    @Test
    void shortestPathsAroundARingMakeACreditLoopEachWay(@TempDir Path folder) throws Exception {
        var net = new StringBuilder();
        for (int at = 0; at < 5; at++) {
            net.append("Hca 1 \"h%d\"\n[1] \"s%1$d\"[1]\n\n".formatted(at));
            net.append("Switch 3 \"s%d\"\n[1] \"h%1$d\"[1]\n[2] \"s%d\"[3]\n[3] \"s%d\"[2]\n\n"
                    .formatted(at, (at + 1) % 5, (at + 4) % 5));
        }
        reopen("sim:" + Files.writeString(folder.resolve("ring.net"), net));

        assertThat(routes().path("creditLoops"))
                .hasSize(2)
                .allSatisfy(loop -> assertThat(loop).hasSize(5));
        assertThat(text).contains("one virtual lane");
    }

    @Test
    void pathsThroughATableThatCannotBeReadAreUnknownAndNotMissing() throws Exception {
        MadAgent mute = () -> Routes.of(MadClass.DIRECTED_SMP).onGet(LinearForwardingTable.TYPE, exchange -> {});
        fabric.deploy(mute, Map.of(Serves.PORTS, "(node.name=" + LEAF + ")", "service.ranking", 10));

        JsonNode routes = routes();
        assertThat(routes.path("missingPaths").asInt()).isZero();
        assertThat(routes.path("unknownPaths").asInt()).isEqualTo(2 * 2 * 14 + 2);
        assertThat(text).contains("Not seen", "Get(LinearForwardingTable)");
    }

    @Test
    void pathsIntoASilentSwitchAreUnknownAndNotMissing() throws Exception {
        fabric.control().inject(fabric.control().find("core-002"), Faults.NONE.withLoss(100));

        JsonNode routes = routes();

        assertThat(routes.path("missingPaths").asInt()).isZero();
        assertThat(routes.path("unknownPaths").asInt()).isPositive();
        assertThat(text).contains("a node that does not answer");
    }

    @Test
    void beforeASubnetManagerHasRunEveryPathIsMissing() throws Exception {
        reopen("sim:fat-tree?k=4&sm=none");

        assertThat(routes().path("missingPaths").asInt()).isEqualTo(240);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"10 | 6 | 10 | 0 |", "10 | 4 | 10 | 0 | do not reach", "26 | 6 | 26 | 6 | it has a loop"})
    void aMulticastTreeMustJoinItsMembersWithNoLoop(int leaf, int spine, int otherLeaf, int otherSpine, String fault)
            throws Exception {
        Map.of(LEAF, leaf, "spine-02-01", spine, "leaf-02-02", otherLeaf, "spine-02-02", otherSpine)
                .forEach((node, mask) -> fabric.await(fabric.port(node)
                        .send(Request.set(MulticastForwardingTable.TYPE
                                .zero()
                                .with(MulticastForwardingTable.portMask(1), mask)))));

        JsonNode routes = routes();
        assertThat(routes.path("multicastGroups").asInt()).isOne();
        assertThat(routes.path("multicastFaults"))
                .hasSize(fault == null ? 0 : 1)
                .allSatisfy(it -> assertThat(it.path("problem").asText()).contains(fault));
    }

    private void reopen(String uri) {
        fabric.close();
        fabric = TestFabric.open(uri, new Sma());
    }

    private void route(String node, String host, int exit) {
        MadPort port = fabric.port(node);
        LinearForwardingTable table = fabric.await(port.send(Request.get(LinearForwardingTable.TYPE)));
        fabric.await(port.send(Request.set(
                table.with(LinearForwardingTable.port(fabric.lid(host).value()), exit))));
    }

    private JsonNode routes() throws Exception {
        var console = new TestConsole(
                fabric,
                fabric.platform(),
                fabric.port(),
                new DirectedDiscovery(fabric.clock(), () -> MKeyMap.EMPTY),
                new MappedFinder(""),
                new OpenSmKeys());
        text = console.run(RoutesCommand.class, "");
        return new ObjectMapper().readTree(console.run(RoutesCommand.class, "--json"));
    }
}
