package org.madrigal.testkit.subnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.sa.Hold;
import org.madrigal.console.PortCommand;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.testkit.TestFabric;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.PortInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

class TestSubnetTest {
    @AutoClose
    private final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4");

    private final TestFabric fabric = subnet.fabric();
    private final MadPort port = fabric.port();

    @Test
    void theSaThePmaAndTheSmaAnswerTheirClients() {
        fabric.control().setCounter(fabric.control().find("host-00007"), 1, Counter.SYMBOL_ERRORS, 12);

        Topology topology = fabric.await(
                        subnet.discovery().start(port, DiscoveryOptions.DEFAULT).result())
                .topology();
        Node host = topology.find("host-00007").get(0);
        NodeCounters counters = fabric.await(subnet.performance().open(port, host.address()));

        assertThat(fabric.await(counters.read(1)).get(Counter.SYMBOL_ERRORS).value())
                .isEqualTo(12);
        assertThat(fabric.call(Request.get(NodeDescription.TYPE).to(host.lid())).text())
                .isEqualTo("host-00007");
        assertThat(fabric.await(subnet.sa().table(port, Query.of(NodeRecord.TYPE)))
                        .records())
                .hasSize(36);
    }

    @Test
    void aSubscriptionsListenerHearsItsOwnReportsUntilItsHoldEnds() {
        List<Integer> ofDown = new ArrayList<>();
        List<Integer> ofAll = new ArrayList<>();
        Hold<InformInfo> down =
                subnet.sa().subscribe(port, InformInfo.trap(65), (from, report) -> ofDown.add(trap(report)));
        Hold<InformInfo> all =
                subnet.sa().subscribe(port, InformInfo.allTraps(), (from, report) -> ofAll.add(trap(report)));
        fabric.await(down.granted());
        fabric.await(all.granted());

        plug(false);
        plug(true);
        fabric.await(down.release());
        plug(false);

        assertThat(ofDown).containsExactly(65);
        assertThat(ofAll).containsSubsequence(65, 64, 65);
    }

    @Test
    void aCheckThatThrowsFailsTheTest() {
        subnet.deploy(new Check() {
            @Override
            public Rule rule() {
                return new Rule("faulty", Finding.Severity.WARNING, "");
            }

            @Override
            public void run(Inspection sweep) {
                throw new IllegalStateException("a slip");
            }
        });

        assertThatThrownBy(subnet::sweep).isInstanceOf(AssertionError.class).hasRootCauseMessage("a slip");
    }

    @Test
    void aCommandTakesANameForAnyLidAndReportsAnAttributeWithoutItsKeys() throws InterruptedException {
        assertThat(subnet.console().run(new PortInfoCommand(), "--of host-00002,host-00001 --json"))
                .containsSubsequence("\"Lid\" : 2", "\"Lid\" : 1")
                .doesNotContain("\"Mkey\"");
    }

    @Command(name = "test:info")
    private static final class PortInfoCommand extends PortCommand {
        @Option(names = "--of", split = ",")
        private List<Lid> lids = new ArrayList<>();

        @Override
        protected void run() throws InterruptedException {
            List<PortInfo> read = new ArrayList<>();
            for (Lid lid : lids) {
                read.add(
                        await(port().send(Request.get(PortInfo.TYPE).modifier(1).to(lid))));
            }
            report(read, () -> {});
        }
    }

    private void plug(boolean in) {
        fabric.control().plug(fabric.control().find("host-00007"), 1, in);
        fabric.advance(Duration.ofSeconds(10));
    }

    private static int trap(Report report) {
        return report.get(Report.NOTICE).get(Notice.TRAP_NUMBER);
    }
}
