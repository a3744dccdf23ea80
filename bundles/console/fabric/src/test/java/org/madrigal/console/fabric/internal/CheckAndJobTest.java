package org.madrigal.console.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.checks.structure.internal.MissingSpine;
import org.madrigal.checks.structure.internal.UnevenUplinks;
import org.madrigal.client.discovery.internal.OpenSmKeys;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.subnet.TestSubnet;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;

/** AcceptanceIT runs both commands in the distribution, with the checks of routes. */
class CheckAndJobTest {
    private static final String LEAF = "leaf-02-01";

    @AutoClose
    private TestSubnet subnet = open("sim:fat-tree?k=4");

    @Test
    void aSoundTreePassesAndSaysWhatWasNotRun() throws Exception {
        assertThat(run(CheckCommand.class, ""))
                .startsWith("PASS: 0 findings in 20 switches, 16 adapters and 48 links")
                .contains("Not run: rising-errors: the counters have not been watched for 60 s");
        assertThat(run(CheckCommand.class, "--csv").lines()).hasSize(1);
    }

    @Test
    void aLinkThatIsNotActiveFailsWithNoGraceTime() throws Exception {
        control().stall(control().find(LEAF), 1, PortState.INITIALIZE);
        assertThat(run(CheckCommand.class, "")).startsWith("FAIL").contains("critical inactive-link (1)");
    }

    @Test
    void effectsStandUnderTheirCauseAndEachCableHasOneRow() throws Exception {
        control().plug(control().find(LEAF), 3, false);
        control().limit(control().find("leaf-03-01"), 1, LinkWidth.X1, LinkSpeed.EDR);

        assertThat(run(CheckCommand.class, ""))
                .contains(
                        "warning missing-spine (1, causing 1 uneven-uplinks)",
                        "leaf-02-01: no link to spine-02-01",
                        "To do: Cable");
        assertThat(run(CheckCommand.class, "--fail-on critical")).startsWith("PASS: 4 findings");
        assertThat(run(CheckCommand.class, "--csv").lines().skip(1))
                .satisfiesExactly(
                        row -> assertThat(row)
                                .startsWith("leaf-03-01,")
                                .contains(",1,host-00009,", "low-speed; low-width"),
                        row -> assertThat(row)
                                .startsWith(LEAF)
                                .contains(",3,,,,warning,uneven-uplinks", "add one to spine-02-01"));
    }

    @Test
    void aNameFromTheFabricStaysTextInTheSheetAndThePage(@TempDir Path folder) throws Exception {
        Path net = Files.writeString(folder.resolve("odd.net"), """
                Switch 4 "=1+1<script>"
                [1] "h1"[1]
                [2] "h2"[1]

                Hca 1 "h1"
                [1] "=1+1<script>"[1]

                Hca 1 "h2"
                [1] "=1+1<script>"[2]
                """);
        subnet.close();
        subnet = open("sim:" + net + "?node=h1");
        subnet.sweep();
        control().plug(control().find("h2"), 1, false);

        subnet.console().in(folder).run(CheckCommand.class, "--csv cables.csv --html report.html");

        assertThat(folder.resolve("cables.csv")).content().contains("'=1+1<script>,");
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("=1+1&lt;script&gt;", "a dump has no counters")
                .doesNotContain("<script");
    }

    @Test
    void aFileThatCannotOrMustNotBeWrittenIsRefusedBeforeAnyIs(@TempDir Path folder) throws Exception {
        TestConsole console = subnet.console().in(folder);
        Path sheet = Files.writeString(folder.resolve("mine.csv"), "A-Node,A-Port,Z-Node,Z-Port\n");

        Map.of(
                        "--csv gone/x.csv --html new.html", "gone: no such folder",
                        "--csv mine.csv --html new.html", "mine.csv is there, and is no earlier output",
                        "--csv new.html --html ./new.html", "each need a file of their own")
                .forEach((arguments, why) -> assertThatThrownBy(() -> console.run(CheckCommand.class, arguments))
                        .hasMessageContaining(why));

        assertThat(sheet).content().startsWith("A-Node");
        assertThat(folder.resolve("new.html")).doesNotExist();
        console.run(CheckCommand.class, "--csv new.csv --html new.html");
        assertThat(console.run(CheckCommand.class, "--csv new.csv --html new.html"))
                .startsWith("PASS");
    }

    @Test
    void whileTheLocalPortIsDownNoCheckPasses() throws Exception {
        subnet.sweep();
        control().plug(control().find("host-00001"), 1, false);

        assertThat(run(CheckCommand.class, "")).startsWith("FAIL").contains("\n0 checks passed");
    }

    @Test
    void aViewerMayPrintTheReportButNotWriteIt() {
        assertThatThrownBy(() -> subnet.console().asViewer().run(CheckCommand.class, "--html report.html"))
                .hasMessageEndingWith("needs the admin role");
        assertThatThrownBy(() -> run(CheckCommand.class, "--html --csv")).hasMessageContaining("only one of");
        assertThatThrownBy(() -> run(CheckCommand.class, "--watch 60")).hasMessageContaining("a span such as 60s");
    }

    @Test
    void aJobHasOnlyTheFaultsOnItsPathsAndTheWorstFirst() throws Exception {
        control().limit(control().find("host-00006"), 1, LinkWidth.X1, LinkSpeed.HDR);
        control().limit(control().find("host-00016"), 1, LinkWidth.X1, LinkSpeed.HDR);
        subnet.sweep();
        control().setCounter(control().find("host-00005"), 1, Counter.XMIT_WAIT, 500);
        subnet.fabric().advance(Duration.ofSeconds(10));

        JsonNode job = new ObjectMapper().readTree(run(JobCommand.class, "--json HOST-[00005-00006],gone1"));

        assertThat(job.path("links").asInt()).isEqualTo(4);
        assertThat(job.path("unknownHosts")).extracting(JsonNode::asText).containsExactly("gone1");
        assertThat(job.path("suspectLinks"))
                .extracting(link -> link.at("/from/name").asText() + " "
                        + link.at("/findings/0/kind").asText() + " "
                        + link.path("demand").asInt())
                .containsExactly("host-00006 low-width 4", "leaf-02-01 low-width 4", "host-00005  1");
        assertThat(job.toString()).doesNotContain("host-00016");
    }

    @Test
    void aJobShowsTheLinkThatItsPathsShareAndTheAdapterThatIsGone() throws Exception {
        subnet.sweep();
        control().plug(control().find(LEAF), 3, false);
        control().plug(control().find("host-00009"), 1, false);

        assertThat(run(JobCommand.class, "host-0000[5-9]"))
                .contains(
                        "5 hosts with 5 adapters, of which 1 cannot send,",
                        "Not reached, or with no active link or LID: host-00009 port 1",
                        "link-down")
                .containsPattern("leaf-02-01 port 4 .* spine-02-02 port 1 .* 4 .* 133%");
        assertThatThrownBy(() -> run(JobCommand.class, "hots-00005"))
                .hasMessageContaining("similar names are host-00005");
    }

    private static TestSubnet open(String uri) {
        return TestSubnet.open(uri, new OpenSmKeys(), new MissingSpine(), new UnevenUplinks());
    }

    private FabricControl control() {
        return subnet.fabric().control();
    }

    private String run(Class<? extends ConsoleCommand> command, String arguments) throws InterruptedException {
        return subnet.console().run(command, arguments);
    }
}
