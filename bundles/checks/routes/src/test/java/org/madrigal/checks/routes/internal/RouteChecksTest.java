package org.madrigal.checks.routes.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Snapshot;
import org.madrigal.testkit.TestFabric;
import org.madrigal.testkit.subnet.TestSubnet;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.LinearForwardingTable;

class RouteChecksTest {
    private static final String LEAF = "leaf-02-01";
    private static final String HOST = "host-00005";

    @AutoClose
    private TestSubnet subnet;

    private int blocksRead;

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6, 12})
    void theRoutesOfATreePass(int radix) {
        open("sim:fat-tree?k=" + radix);
        Snapshot sweep = subnet.check();
        assertThat(sweep.findings()).isEmpty();
        assertThat(sweep.skipped()).doesNotContainKeys("missing-paths", "credit-loop");
    }

    @Test
    void onlyACheckReadsTheTablesAndOnceForAllKinds() {
        open("sim:fat-tree?k=4");
        assertThat(subnet.sweep().skipped().get("credit-loop")).contains("only fabric:check");
        assertThat(blocksRead).isZero();
        subnet.check();
        assertThat(blocksRead).isEqualTo(20);
    }

    @Test
    void aBrokenTableIsAFindingUntilItIsReadAsMended() {
        open("sim:fat-tree?k=4");
        route(255);
        assertThat(subnet.check().findings())
                .filteredOn(finding -> finding.kind() == Finding.Kind.OTHER)
                .singleElement()
                .asString()
                .contains("missing-paths", LEAF, "15 paths end here: its table has no port for the LID; see ibtracert");
        route(1);
        assertThat(subnet.sweep().findings()).noneMatch(finding -> finding.kind() == Finding.Kind.OTHER);
    }

    @Test
    void aTableThatCannotBeReadIsNoPass() {
        open("sim:fat-tree?k=4");
        MadAgent mute = () -> Routes.of(MadClass.DIRECTED_SMP).onGet(LinearForwardingTable.TYPE, exchange -> {});
        subnet.fabric().deploy(mute, Map.of(Serves.PORTS, "(node.name=" + LEAF + ")", "service.ranking", 10));
        Snapshot sweep = subnet.check();
        assertThat(sweep.findings()).isEmpty();
        assertThat(sweep.incomplete())
                .hasSize(5)
                .allSatisfy((kind, why) -> assertThat(why).contains(LEAF, "could not be read"));
    }

    @Test
    void pathsThroughASilentSwitchAreNotMissingAndNoKindPasses() {
        open("sim:fat-tree?k=4");
        subnet.sweep();
        FabricControl control = subnet.fabric().control();
        control.inject(control.find("core-002"), Faults.NONE.withLoss(100));

        Snapshot sweep = subnet.check();

        assertThat(sweep.findings())
                .extracting(finding -> finding.rule().kind())
                .doesNotContain("missing-paths");
        assertThat(sweep.incomplete()).containsKeys("missing-paths", "credit-loop");
    }

    @Test
    void aLeafThatIsCutOffAddsNoFindingOfRoutes() {
        open("sim:fat-tree?k=4");
        subnet.sweep();
        FabricControl control = subnet.fabric().control();
        control.plug(control.find(LEAF), 3, false);
        control.plug(control.find(LEAF), 4, false);
        assertThat(subnet.check().findings())
                .extracting(finding -> finding.rule().kind())
                .containsOnly("unreachable", "link-down");
    }

    @Test
    void aCheckWhoseBundleIsStoppingIsIncompleteAndDoesNotThrow() {
        subnet = TestSubnet.open("sim:fat-tree?k=2", new CreditLoop(new RouteJudge(() -> MKeyMap.EMPTY)));

        assertThat(subnet.sweep().incomplete().get("credit-loop")).startsWith("the port has closed");
    }

    @Test
    void aFabricWithNoRoutesIsNotJudged() {
        open("sim:fat-tree?k=4&sm=none");
        assertThat(subnet.check().skipped().get("missing-paths")).contains("no subnet manager");
    }

    private void open(String uri) {
        var judge = new RouteJudge(() -> MKeyMap.EMPTY);
        subnet = TestSubnet.open(
                uri,
                new MissingPaths(judge),
                new CreditLoop(judge),
                new LongPaths(judge),
                new UnevenLoad(judge),
                new MulticastTree(judge));
        judge.addPort(subnet.fabric().port());
        Snooper counter = packet -> {
            if (packet.isOutbound()
                    && packet.mad().method() == Method.GET
                    && packet.mad().attributeId() == LinearForwardingTable.TYPE.id()) {
                blocksRead++;
            }
        };
        subnet.fabric().deploy(counter, Map.of(Serves.PORTS, "(port.published=true)"));
    }

    private void route(int exit) {
        TestFabric fabric = subnet.fabric();
        MadPort port = fabric.port(LEAF);
        LinearForwardingTable table = fabric.await(port.send(Request.get(LinearForwardingTable.TYPE)));
        fabric.await(port.send(Request.set(
                table.with(LinearForwardingTable.port(fabric.lid(HOST).value()), exit))));
    }
}
