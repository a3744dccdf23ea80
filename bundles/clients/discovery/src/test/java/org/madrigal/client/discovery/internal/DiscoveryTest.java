package org.madrigal.client.discovery.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadException;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.Problem;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;

class DiscoveryTest {
    private static final DiscoveryOptions LEAN = DiscoveryOptions.DEFAULT.withEveryPortInfo(false);

    /** A loopback cable, an adapter with two ports, ports above 127, and a speed from each generation. */
    private static final String MIXED = """
            devid=0xc738
            Ca 2 "near"
            [1] "left"[1] # lid 49151 lmc 0 "left" lid 1 4xEDR
            [2] "right"[1] # lid 8 lmc 2 "right" lid 2 2xXDR
            Switch 200 "left" # "left" base port 0 lid 1 lmc 0
            [1] "near"[1]
            [129] "right"[2] # "right" lid 2 4xFDR10
            [130] "right"[3] # "right" lid 2 1xQDR
            [199] "left"[200] # "left" lid 1 12xDDR
            [200] "left"[199]
            Switch 8 "right" # "right" enhanced port 0 lid 2 lmc 0
            [1] "near"[2]
            [2] "left"[129]
            [3] "left"[130]
            [8] "far"[1] # "far" lid 3 4xNDR
            Ca 1 "far"
            [1] "right"[8] # lid 3 lmc 0
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsEveryNodeLinkAndRate(boolean everyPortInfo) throws Exception {
        var port = new ScriptedPort(read(MIXED));

        Discovered found = discover(port, LEAN.withEveryPortInfo(everyPortInfo));

        assertThat(records(found.topology())).isEqualTo(records(port.fabric));
        assertThat(found.problems()).isEmpty();
        assertThat(named(found, "far").port(1).route()).contains(DirectedRoute.of(1, 129, 8));
        assertThat(port.count(MlnxExtPortInfo.TYPE))
                .as("both ends of the two links that read as QDR")
                .isEqualTo(4);
    }

    @Test
    void startsFromASwitch() throws Exception {
        var port = new ScriptedPort(read("# Initiated from node 200001 port 200001\n" + MIXED));

        Topology found = discover(port, LEAN).topology();

        assertThat(records(found)).isEqualTo(records(port.fabric));
        assertThat(found.origin()).hasToString("S-0000000000200001 \"right\" port 0");
    }

    @Test
    void nodesComeInOneOrderWhateverThatOfTheAnswers() throws Exception {
        Set<List<Guid>> orders = new HashSet<>();
        for (int seed = 0; seed < 10; seed++) {
            var port = new ScriptedPort(FatTree.of(6));
            port.reordering = new Random(seed);
            orders.add(discover(port, LEAN).topology().nodes().stream()
                    .map(Node::guid)
                    .toList());
        }

        assertThat(orders).hasSize(1);
    }

    @Test
    void findsTheSameInWhateverOrderAnswersCome() throws Exception {
        for (int seed = 0; seed < 50; seed++) {
            var port = new ScriptedPort(seed % 2 == 0 ? FatTree.of(6) : read(MIXED));
            port.reordering = new Random(seed);

            Discovered found = discover(port, LEAN);

            assertThat(records(found.topology())).as("seed %d", seed).isEqualTo(records(port.fabric));
            assertThat(found.problems()).isEmpty();
        }
    }

    @Test
    void probesEachLinkOnceWithinItsWindow() throws Exception {
        var port = new ScriptedPort(FatTree.of(16));

        Discovered found = discover(port, DiscoveryOptions.DEFAULT.withWindow(8));

        assertThat(port.mostInFlight).isEqualTo(8);
        assertThat(port.count(NodeInfo.TYPE)).isEqualTo(1 + 3072);
        assertThat(port.count(NodeDescription.TYPE)).isEqualTo(1024 + 320);
        assertThat(port.count(PortInfo.TYPE)).isEqualTo(1024 + 320 * 17);
        assertThat(found.requests()).isEqualTo(port.sent.size());
        assertThat(found.topology().nodes())
                .flatMap(Node::ports)
                .allMatch(each -> each.info().isPresent());
    }

    @Test
    void asksOneEndOfALinkBetweenSwitchesWhenThatIsEnough() throws Exception {
        var port = new ScriptedPort(FatTree.of(16));

        discover(port, LEAN.withWindow(1));

        int switchLinks = 2048;
        assertThat(port.count(PortInfo.TYPE)).isEqualTo(1024 + 320 * 17 - switchLinks - 1);
    }

    @Test
    void sendsTheKeyInEverySmp() throws Exception {
        var port = new ScriptedPort(read(MIXED));

        discover(port, LEAN.withKey(-2));

        assertThat(port.sent).allMatch(mad -> mad.get(Header.M_KEY) == -2);
    }

    @Test
    void namesASilentPathAndFindsTheRest() throws Exception {
        var port = new ScriptedPort(read(MIXED));
        port.silent = mad -> mad.route().equals(DirectedRoute.of(1, 129, 8));

        Discovered found = discover(port, LEAN);

        assertThat(found.topology().nodes()).map(Node::name).containsExactly("near", "left", "right");
        assertThat(found.problems())
                .extracting(Problem::kind, Problem::route, Problem::message)
                .containsExactly(tuple(
                        Problem.Kind.SILENT,
                        DirectedRoute.of(1, 129, 8),
                        "Get(NodeInfo) to route 0,1,129,8: no response (behind S-0000000000200001 \"right\" port 8)"));
    }

    @Test
    void whicheverRequestIsLostTheResultSavesAndReloads() throws Exception {
        Topology fabric = read(MIXED);
        int requests = discover(new ScriptedPort(fabric), LEAN).requests();
        for (int lost = 1; lost < requests; lost++) {
            var port = new ScriptedPort(fabric);
            int index = lost;
            port.silent = mad -> port.sent.size() > index && mad == port.sent.get(index);

            Discovered found = discover(port, LEAN);

            assertThat(found.problems()).map(Problem::kind).containsExactly(Problem.Kind.SILENT);
            assertThat(read(text(found.topology())))
                    .hasToString(found.topology().toString());
        }
    }

    @Test
    void takesARefusedVendorAttributeForQdr() throws Exception {
        var port = new ScriptedPort(read(MIXED));
        port.refused = mad -> mad.attributeId() == MlnxExtPortInfo.TYPE.id();

        Discovered found = discover(port, LEAN);

        assertThat(named(found, "left").port(129).speed()).isEqualTo(LinkSpeed.QDR);
        assertThat(found.problems()).isEmpty();
    }

    @Test
    void sendsTheVendorAttributeToKnownDevicesOnly() throws Exception {
        var port = new ScriptedPort(read(MIXED.replace("0xc738", "0x7322")));

        discover(port, LEAN);

        assertThat(port.count(MlnxExtPortInfo.TYPE)).isZero();
    }

    @Test
    void leavesOutANodeThatClaimsAPortItLacks() throws Exception {
        var port = new ScriptedPort(read(MIXED));
        port.identity = info -> info.get(NodeInfo.NUM_PORTS) == 1 ? info.with(NodeInfo.LOCAL_PORT, 2) : info;

        Discovered found = discover(port, LEAN);

        assertThat(found.topology().find("far")).isEmpty();
        assertThat(found.problems()).map(Problem::kind).containsExactly(Problem.Kind.BAD_ANSWER);
    }

    @Test
    void reportsBothRoutesOfADuplicateGuid() throws Exception {
        var port = new ScriptedPort(read("Switch 4 \"s\"\n[1] \"a\"[1]\n[3] \"b\"[1]\nCa 1 \"a\"\nCa 1 \"b\""));
        port.identity = info -> info.nodeType() == NodeType.CA ? info.with(NodeInfo.NODE_GUID, Guid.of(7)) : info;

        assertThat(discover(port, LEAN).problems())
                .extracting(Problem::kind, Problem::route, Problem::message)
                .containsExactly(tuple(
                        Problem.Kind.DUPLICATE_GUID,
                        DirectedRoute.of(3),
                        "the nodes at routes 0,1 and 0,3 both have the GUID 0x0000000000000007"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[2] \"h\"[1]\nCa 1 \"h\""})
    void aCrossCheckTellsApartTwinSwitchesThatAreEnteredByDifferentPorts(String onTheFirstTwin) throws Exception {
        var port = new ScriptedPort(
                read("Switch 4 \"s\"\n[1] \"a\"[1]\n[3] \"b\"[2]\nSwitch 3 \"b\"\nSwitch 3 \"a\"\n" + onTheFirstTwin));
        port.identity = info -> info.get(NodeInfo.NUM_PORTS) == 3 ? info.with(NodeInfo.NODE_GUID, Guid.of(7)) : info;

        assertThat(discover(port, LEAN.withCrossCheck(true)).problems())
                .extracting(Problem::kind, Problem::route)
                .containsExactly(tuple(Problem.Kind.DUPLICATE_GUID, DirectedRoute.of(3)));
    }

    @Test
    void tellsAMovedCableFromADuplicateGuid() throws Exception {
        String net = "Switch 4 \"s\"\n[%d] \"a\"[1]\nCa 1 \"a\"";
        var port = new ScriptedPort(read(net.formatted(1)));
        Discovery.Walk walk = new DirectedDiscovery().start(port, LEAN.withWindow(1));
        while (port.sent.get(port.sent.size() - 1).modifier() != 2) {
            port.answerOne();
        }
        port.fabric = read(net.formatted(3));

        Discovered found = finish(port, walk);

        assertThat(found.problems())
                .extracting(Problem::kind, Problem::route, Problem::message)
                .containsExactly(tuple(
                        Problem.Kind.CABLE_MOVED,
                        DirectedRoute.of(3),
                        "H-0000000000100000 \"a\" port 1 moved from route 0,1 to route 0,3"));
        assertThat(records(found.topology())).isEqualTo(records(port.fabric));
        assertThat(named(found, "a").port(1).route()).contains(DirectedRoute.of(3));
    }

    @Test
    void stopsAt63Hops() throws Exception {
        String chain = IntStream.range(0, 70)
                .mapToObj(at -> "Switch 2 \"s%d\"\n[2] \"s%d\"[1]\n".formatted(at, at + 1))
                .collect(Collectors.joining());

        Discovered found = discover(new ScriptedPort(read(chain + "Switch 2 \"s70\"")), LEAN);

        assertThat(found.topology().nodes()).hasSize(64);
        assertThat(found.problems()).map(Problem::kind).containsExactly(Problem.Kind.TOO_FAR);
    }

    @Test
    void sendsNothingOnceCancelled() {
        var port = new ScriptedPort(FatTree.of(8));
        Discovery.Walk walk = new DirectedDiscovery().start(port, LEAN);
        while (walk.nodes() < 10) {
            port.answerOne();
        }
        int sent = walk.requests();

        walk.result().cancel(false);
        port.answerOne();

        assertThat(port.closed).isTrue();
        assertThat(port.sent).hasSize(sent);
    }

    @Test
    void failsIfTheLocalPortIsSilent() {
        var port = new ScriptedPort(FatTree.of(2));
        port.silent = mad -> true;

        assertThatThrownBy(() -> discover(port, LEAN)).cause().hasMessage("Get(NodeInfo) to route 0: no response");
    }

    @Test
    void failsIfThePortGoesAwayMidway() {
        var port = new ScriptedPort(FatTree.of(4));
        Discovery.Walk walk = new DirectedDiscovery().start(port, LEAN);
        port.answerOne();

        port.goAway();

        assertThatThrownBy(() -> finish(port, walk))
                .cause()
                .hasFieldOrPropertyWithValue("reason", MadException.Reason.PORT_DOWN);
    }

    private static Discovered discover(ScriptedPort port, DiscoveryOptions options) throws Exception {
        return finish(port, new DirectedDiscovery().start(port, options));
    }

    private static Discovered finish(ScriptedPort port, Discovery.Walk walk) throws Exception {
        boolean answered = true;
        while (answered) {
            answered = port.answerOne();
        }
        return walk.result().get(1, TimeUnit.MINUTES);
    }

    private static Node named(Discovered found, String name) {
        return found.topology().find(name).get(0);
    }

    private static Topology read(String text) throws IOException {
        return TopologyReader.read("test", new ByteArrayInputStream(text.getBytes(UTF_8)), warning -> {});
    }

    private static String text(Topology topology) throws IOException {
        var text = new StringBuilder();
        new TopologyWriter().write(topology, LocalDateTime.of(2026, 1, 1, 0, 0), text);
        return text.toString();
    }

    private static List<String> records(Topology topology) throws IOException {
        return Arrays.stream(text(topology).strip().split("\n\n")).sorted().toList();
    }
}
