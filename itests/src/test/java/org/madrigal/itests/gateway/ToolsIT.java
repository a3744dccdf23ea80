package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.madrigal.itests.peers.Attached.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The infiniband-diags programs against our SMI, SMA, PMA, ping agent and redirects. */
class ToolsIT {
    private static final Path PMA_REDIRECT =
            Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/examples/pma-redirect.jar");

    private final Madrigal madrigal = Madrigal.shared(Attached.FAT_TREE);
    private final Attached attached = Attached.to(madrigal);

    @Test
    void ibnetdiscoverFindsWhatOursDoes() {
        String stock = attached.output("ibnetdiscover");

        assertThat(stock.lines().filter(line -> line.matches("(Switch|Ca)\t.*")))
                .hasSize(20 + 16);
        assertThat(sortedRecords(stock)).isEqualTo(sortedRecords(madrigal.output("ibnetdiscover")));
    }

    @Test
    void aSwitchCanBeTheLocalNode() {
        assertThat(attached.on("leaf-02-01").output("ibnetdiscover -l")).hasLineCount(20 + 16);
    }

    @Test
    void iblinkinfoShowsASlowLinkAndOneThatIsDown() {
        madrigal.output("sim:link host-00009 1 down", "sim:link host-00010 1 --width 1x");
        try {
            List<String> links = attached.output("iblinkinfo --line").lines().toList();

            assertThat(links).filteredOn(link -> link.contains("Down/ Polling")).hasSize(1);
            assertThat(links)
                    .filteredOn(link -> link.contains("==( 1X"))
                    .hasSize(2)
                    .allMatch(link -> link.contains("host-00010"));
            assertThat(links)
                    .filteredOn(link -> link.contains("Active/  LinkUp"))
                    .hasSize(2 * (48 - 1));
        } finally {
            madrigal.output("sim:link host-00009 1 repair", "sim:link host-00010 1 repair");
        }
    }

    @Test
    void ibtracertFollowsTheTablesOverFiveSwitches() {
        String route =
                attached.output("ibtracert 2 " + attached.on("host-00016").lid());

        assertThat(route.lines().filter(line -> line.contains("-> switch port")))
                .hasSize(5);
        assertThat(route).containsPattern("To ca .*\"host-00016\"");
    }

    @Test
    void perfqueryReadsAndClearsCounters() {
        madrigal.output("sim:counter host-00002 1 SymbolErrorCounter 70000");

        assertThat(field("SymbolErrorCounter", attached.output("perfquery -x 2 1")))
                .isEqualTo("70000");
        assertThat(field("SymbolErrorCounter", attached.output("perfquery -r 2 1")))
                .isEqualTo("65535");
        assertThat(field("SymbolErrorCounter", attached.output("perfquery 2 1")))
                .isEqualTo("0");
    }

    @Test
    void ibpingIsAnsweredByOurAgentAndItsPacketsAreCaptured() {
        madrigal.output("mad:capture --force ibping.pcap");
        String pings = attached.output("ibping -f -c 3 2");

        assertThat(pings).contains("--- host-00002 (Lid 2)", "3 packets transmitted, 3 received");
        assertThat(madrigal.output("mad:capture --stop --json ibping.pcap")).contains("\"packets\" : 6,");
    }

    @Test
    void ourIbpingIsAnsweredByAStockServerUntilItIsKilled() {
        Attached node = attached.on("host-00003");
        String ping = "ibping -c 1 -t " + Attached.TIMEOUT_MILLIS + " " + node.lid();
        String hostName =
                Child.run(node.command("uname", "-n")).successfulOutput().strip();

        try (var server = new Child(node.command("ibping", "-S"))) {
            String name = "ibping[" + server.handle().pid() + "]";
            server.awaitThat("registering", () -> madrigal.output("mad:agents").contains(name));

            assertThat(madrigal.output(ping)).startsWith("Pong from " + hostName + ".");
        }

        await().atMost(Child.PATIENCE)
                .until(() -> !madrigal.output("mad:agents").contains("ibping["));
        assertThat(madrigal.output(ping)).startsWith("Pong from host-00003 ");
    }

    @Test
    void manyProgramsRunAtOnce() {
        List<Child> programs = IntStream.range(0, 40)
                .mapToObj(i ->
                        new Child(attached.command("ibping", "-f", "-c", "50", "-t", Attached.TIMEOUT_MILLIS, "2")))
                .toList();

        assertThat(programs)
                .allSatisfy(program ->
                        assertThat(program.finish().successfulOutput()).contains("50 received"));
    }

    @Test
    void perfqueryFollowsARedirectAndNeverFailsWhileThePmaIsUpdated() throws IOException {
        madrigal.output("bundle:install -s " + PMA_REDIRECT.toUri());
        try {
            String debug = Child.run(attached.command("perfquery", "-d", "-t", Attached.TIMEOUT_MILLIS, "2", "1"))
                    .err();
            assertThat(debug).containsPattern("redirected to lid 2, qp 0x(?![01],)");

            var loop = new Child(attached.command(
                    "sh", "-ec", "until [ -e enough ]; do perfquery -t $0 2 1; done", Attached.TIMEOUT_MILLIS));
            for (int update = 0; update < 5; update++) {
                int before = loop.out().length();
                loop.awaitThat("reading more counters", () -> loop.out().length() > before);
                madrigal.output("bundle:update org.madrigal.agent.pma");
            }
            Files.createFile(madrigal.folder().resolve("enough"));

            Outcome outcome = loop.finish();
            assertThat(outcome.err()).isEmpty();
            assertThat(outcome.successfulOutput()).contains("PortXmitData");
        } finally {
            madrigal.output("bundle:uninstall org.madrigal.example.pmaredirect");
        }
    }

    private static List<String> sortedRecords(String dump) {
        return dump.lines().filter(line -> !line.startsWith("#")).sorted().toList();
    }
}
