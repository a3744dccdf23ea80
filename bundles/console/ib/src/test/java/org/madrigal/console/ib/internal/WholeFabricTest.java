package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.Table;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.counters.QueryErrorsCommand;
import org.madrigal.console.ib.internal.node.AddressCommand;
import org.madrigal.console.ib.internal.node.PortStateCommand;
import org.madrigal.console.ib.internal.node.SmInfoCommand;
import org.madrigal.console.ib.internal.node.SmpDumpCommand;
import org.madrigal.console.ib.internal.node.SmpQueryCommand;
import org.madrigal.console.ib.internal.routes.DumpTablesCommand;
import org.madrigal.console.ib.internal.routes.RouteCommand;
import org.madrigal.console.ib.internal.routes.TraceCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.console.ib.internal.topology.LinkInfoCommand;
import org.madrigal.console.ib.internal.topology.NodeListCommand;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.smp.LinearForwardingTable;

/** Commands on a fat tree of 16 hosts and 20 switches of 4 ports and an enhanced port 0, seen from host-00001. */
class WholeFabricTest {
    @TempDir
    Path folder;

    @AutoClose
    final FabricConsole console = new FabricConsole("sim:fat-tree?k=4");

    final FabricControl control = console.control;

    /** Gives the attributes of the performance requests that arrive from now on. */
    private List<Integer> watchPerformanceRequests() {
        List<Integer> attributes = new ArrayList<>();
        MadAgent watcher = () -> Routes.of(MadClass.PM).on(Method.GET, exchange -> {
            attributes.add(exchange.request().attributeId());
            exchange.decline();
        });
        console.fabric.deploy(watcher, Map.of("service.ranking", 10));
        return attributes;
    }

    private Path save() {
        Path cache = folder.resolve("fabric.cache");
        console.run(IbnetdiscoverCommand.class, "--cache " + cache);
        return cache;
    }

    @Test
    void countersTakeOneRequestForEachNodeAndOneForEachPort() {
        List<Integer> requests = watchPerformanceRequests();

        assertThat(console.run(QueryErrorsCommand.class, "--counters --skip-sl"))
                .contains("36 nodes checked", "116 ports checked");
        assertThat(requests).hasSize(36 + 116);
    }

    @Test
    void onlyASwitchWithErrorsIsAskedPortByPort() {
        control.setCounter(control.find("core-001"), 2, Counter.SYMBOL_ERRORS, 70_000);
        List<Integer> requests = watchPerformanceRequests();

        assertThat(console.run(QueryErrorsCommand.class, "--skip-sl"))
                .contains(" port 2: [SymbolErrorCounter == 70000 (68.359K)]\n");
        assertThat(requests).hasSize(2 * 36 + 5);
    }

    @Test
    void aDeadNodeCostsOneRequestAndNoOtherNode() throws IOException {
        Path cache = save();
        control.setCounter(control.find("host-00016"), 1, Counter.LINK_DOWNED, 3);
        console.kill("leaf-02-01");

        JsonNode report = console.json(QueryErrorsCommand.class, "--skip-sl --load-cache " + cache);

        assertThat(report.at("/nodes/0/ports/0/counters")).hasToString("{\"LinkDownedCounter\":3}");
        assertThat(report.get("portsChecked").asInt()).isEqualTo(92);
        assertThat(console.errors()).hasLineCount(1).contains("\"leaf-02-01\": Get(ClassPortInfo)");
    }

    @Test
    void countersAreReadAtTheServiceLevelThatTheSaGives() {
        Lid host = console.fabric.lid("host-00009");
        Map<Lid, Integer> levels = new HashMap<>();
        PathRecord path = PathRecord.TYPE.zero().with(PathRecord.DLID, host).with(PathRecord.SL, 3);
        console.services.add(Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SaClient.class},
                (proxy, method, arguments) -> method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : CompletableFuture.completedFuture(new Table<>(List.of(path), false))));
        MadAgent agent = () -> Routes.of(MadClass.PM).on(Method.GET, exchange -> {
            levels.put(
                    exchange.port().local().orElseThrow().lid(),
                    exchange.received().source().serviceLevel());
            exchange.decline();
        });
        console.fabric.deploy(agent, Map.of("service.ranking", 10));

        console.run(QueryErrorsCommand.class, "");

        assertThat(levels).containsEntry(host, 3).containsEntry(console.fabric.lid("host-00010"), 0);
    }

    @Test
    void theJsonOfADiscoveryListsItsProblems() throws IOException {
        console.kill("host-00002");

        assertThat(console.json(IbnetdiscoverCommand.class, "").get("problems"))
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.get("kind").asText()).isEqualTo("silent");
                    assertThat(problem.get("route").asText()).isEqualTo("0,1,2");
                    assertThat(problem.get("message").asText()).contains("no answer");
                });
    }

    @Test
    void aPartialDiscoveryIsSavedReloadedAndCompared() throws IOException {
        console.kill("host-00007");
        Path cache = save();
        assertThat(console.errors()).hasLineCount(1).contains("Get(NodeInfo) to route 0,1,");
        String links = console.run(LinkInfoCommand.class, "-l");
        control.inject(control.find("host-00007"), Faults.NONE);

        assertThat(console.run(LinkInfoCommand.class, "-l --load-cache " + cache))
                .isEqualTo(links)
                .contains("Port not available");
        JsonNode changes = console.json(IbnetdiscoverCommand.class, "--diff " + cache + " --diffcheck ca");
        assertThat(changes).hasSize(1);
        assertThat(changes.at("/0/before").isNull()).isTrue();
        assertThat(changes.at("/0/after/name").asText()).isEqualTo("host-00007");
    }

    @Test
    void aTopologyFileServesAsAPlanAndSwappedCablesShow() throws IOException {
        String plan =
                "Switch 2 \"a\"\n[1] \"b\"[%s]\n[2] \"b\"[%s]\n\nSwitch 2 \"b\"\n[1] \"a\"[%1$s]\n[2] \"a\"[%2$s]\n";
        Path straight = Files.writeString(folder.resolve("straight"), plan.formatted(1, 2));
        Path crossed = Files.writeString(folder.resolve("crossed"), plan.formatted(2, 1));

        assertThat(console.run(IbnetdiscoverCommand.class, "--load-cache " + straight + " --diff " + straight))
                .isEmpty();
        assertThat(console.run(IbnetdiscoverCommand.class, "--load-cache " + crossed + " --diff " + straight))
                .containsPattern("\n< \\[1]\t\"S-\\w+\"\\[1].*\n> \\[1]\t\"S-\\w+\"\\[2]");
        assertThatThrownBy(() -> console.run(LinkInfoCommand.class, "--diff " + straight))
                .hasMessageContaining("has no states of ports");
    }

    @Test
    void slurmGetsEachTierAboveTheOneBelow() {
        assertThat(console.run(IbnetdiscoverCommand.class, "--slurm").lines())
                .hasSize(20)
                .contains(
                        "SwitchName=leaf-01-01 Nodes=host-00001,host-00002",
                        "SwitchName=spine-01-02 Switches=leaf-01-01,leaf-01-02",
                        "SwitchName=core-001 Switches=spine-01-01,spine-02-01,spine-03-01,spine-04-01");
    }

    @Test
    void theNodesAroundOneAreThoseWithinItsHops() throws IOException {
        assertThat(console.json(LinkInfoCommand.class, "-a -G leaf-01-02"))
                .extracting(node -> node.get("name").asText())
                .containsExactlyInAnyOrder("leaf-01-02", "spine-01-01", "spine-01-02", "host-00003", "host-00004");
    }

    @Test
    void aTraceShowsHowFarABrokenPathGoes() {
        String lid = console.fabric.lid("host-00003").toString();
        console.kill("host-00003");

        assertThat(console.run(TraceCommand.class, "host-00002 " + lid))
                .endsWith("\"leaf-01-02\"\n")
                .hasLineCount(4);
        assertThat(console.errors()).contains("behind port 1 of \"leaf-01-02\"");
        console.run(TraceCommand.class, "host-00002 4000");
        assertThat(console.errors()).contains("\"leaf-01-01\" (route 0,1) has no route to LID 4000");
    }

    @Test
    void aTraceEndsAtALinkBetweenSwitchesThatIsNotActive() {
        MadPort leaf = console.fabric.port("leaf-01-01");
        LinearForwardingTable table = console.fabric.await(leaf.send(Request.get(LinearForwardingTable.TYPE)));
        console.fabric.await(leaf.send(Request.set(table)));
        Lid far = console.fabric.lid("host-00003");
        int exit = table.get(LinearForwardingTable.port(far.value()));
        // With its tables written, the fabric leaves a link that comes back in Initialize.
        console.fabric.control().plug(console.fabric.control().find("leaf-01-01"), exit, false);
        console.fabric.control().plug(console.fabric.control().find("leaf-01-01"), exit, true);

        assertThat(console.run(TraceCommand.class, "host-00002 " + far)).endsWith("\"leaf-01-01\"\n");
        assertThat(console.errors()).contains("port " + exit + " of \"leaf-01-01\"", "Initialize");
    }

    @Test
    void theFirstHopOfATraceWasLeftByNoPort() {
        assertThat(console.run(TraceCommand.class, "--json host-00002 host-00003"))
                .containsPattern("\"hops\" : \\[ \\{\\s+\"exit\" : 0,");
    }

    @Test
    void aTraceNamesALoop() {
        Lid lid = console.fabric.lid("host-00003");
        Map.of("0,1", 3, "0,1,3", 1).forEach((route, exit) -> {
            DirectedRoute to = DirectedRoute.parse(route);
            LinearForwardingTable block =
                    console.fabric.call(Request.get(LinearForwardingTable.TYPE).to(to));
            console.fabric.call(Request.set(block.with(LinearForwardingTable.port(lid.value()), exit))
                    .to(to));
        });

        console.run(TraceCommand.class, "host-00001 " + lid);

        assertThat(console.errors()).contains("is a loop, which comes back to \"leaf-01-01\"");
    }

    @Test
    void aPortIsDisabledAndEnabledAgain() {
        console.run(PortStateCommand.class, "leaf-01-01 4 disable");
        assertThat(console.run(LinkInfoCommand.class, "-d -G leaf-01-01"))
                .contains("4[  ] ==(                Down/Disabled)==>");

        console.run(PortStateCommand.class, "leaf-01-01 4 on");
        assertThat(console.run(LinkInfoCommand.class, "-d")).isEmpty();
    }

    @Test
    void enabledRatesTakeEffectAtAReset() {
        console.run(PortStateCommand.class, "leaf-01-01 4 width 1 espeed 3 reset");

        assertThat(console.run(LinkInfoCommand.class, "-G leaf-01-01"))
                .contains("4[  ] ==( 1X      25.78125 Gbps Active/");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 disable reset | disable and reset cannot be done at once
            1 width         | width needs a value
            1 mtu 6         | mtu is from 1 to 5, not 6
            1 disabled      | 'disabled' is none of query, enable
            1 mkey 5        | a switch has its M_Key on port 0
            5 disable       | has no port 5
            """)
    void aBadOrderChangesNothing(String order, String cause) {
        assertThatThrownBy(() -> console.run(PortStateCommand.class, "leaf-01-01 " + order))
                .hasMessageContaining(cause);
        assertThat(console.run(LinkInfoCommand.class, "-d")).isEmpty();
    }

    @Test
    void theKeyGoesIntoEverySmpAndSilenceHintsAtIt() {
        String leaf = console.fabric.lid("leaf-01-01").toString();
        assertThat(console.run(PortStateCommand.class, leaf + " 0 mkey 0xfeedface mkeyprot 2"))
                .doesNotContain("feedface");

        assertThatThrownBy(() -> console.run(RouteCommand.class, leaf + " -y 0xbad"))
                .hasMessageContaining("wrong M_Key")
                .hasMessageNotContaining("bad");
        assertThat(console.run(NodeListCommand.Switches.class, "")).isEmpty();
        assertThat(console.errors()).contains("wrong M_Key");
        Map<Class<? extends ConsoleCommand>, String> lines = Map.of(
                RouteCommand.class,
                "leaf-01-01",
                DumpTablesCommand.class,
                "-a",
                TraceCommand.class,
                "host-00002 host-00003",
                LinkInfoCommand.class,
                "-l",
                QueryErrorsCommand.class,
                "--counters --skip-sl",
                SmpDumpCommand.class,
                "-s " + leaf + " 16");
        lines.forEach((command, line) -> {
            assertThat(console.run(command, line + " -y 0xfeedface")).as(line).contains("leaf-01-01");
            assertThat(console.errors()).as(line).isEmpty();
        });
    }

    @Test
    void aRouteOfMoreThan63HopsIsRefused() {
        assertThatThrownBy(() -> console.run(AddressCommand.class, "-D 0" + ",1".repeat(64)))
                .hasMessageContaining("63");
    }

    @Test
    void withNoSubnetManagerNamesAndRoutesWorkAndLidsSayWhyNot() {
        try (var bare = new FabricConsole("sim:fat-tree?k=4&sm=none")) {
            assertThat(bare.run(SmpQueryCommand.class, "-D nd core-002")).endsWith(".core-002\n");
            assertThat(bare.run(LinkInfoCommand.class, "--cas-only")).contains("Initialize/  LinkUp");
            assertThatThrownBy(() -> bare.run(RouteCommand.class, "core-002"))
                    .hasMessageContaining("no subnet manager");
            assertThatThrownBy(() -> bare.run(QueryErrorsCommand.class, "")).hasMessageContaining("no subnet manager");
            assertThatThrownBy(() -> bare.run(SmInfoCommand.class, "")).hasMessageContaining("no subnet manager");
        }
    }
}
