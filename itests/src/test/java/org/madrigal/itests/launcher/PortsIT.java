package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** Which ports a run has, and what the launcher says about them. */
class PortsIT {
    private static final String LIST_PORTS = "config:list '(service.factoryPid=org.madrigal.port)'";
    private static final String SMALL_FABRIC = "sim:fat-tree?k=4";

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void aGivenPortReplacesTheConfiguredOnesForOneRun() throws IOException {
        madrigal.configure("org.madrigal.port-lab.cfg", "uri = " + SMALL_FABRIC + "\n");
        String absent = "ibsim:" + Ibsim.newSocketName();

        Outcome start = madrigal.run("start", "--port", absent);

        assertThat(start.successfulOutput()).isEmpty();
        assertThat(start.err()).hasLineCount(1).contains("warning", absent);
        assertThat(uris(madrigal.output(LIST_PORTS))).containsExactly(absent);

        madrigal.run("stop").successfulOutput();
        assertThat(uris(madrigal.start().output(LIST_PORTS))).containsExactly(SMALL_FABRIC);
    }

    @Test
    void theDemoFabricWarnsOfAMisnamedPortFileAndClosesForAPortThatIsConfigured() throws IOException {
        madrigal.configure("org.madrigal.port-lab.cfg.txt", "uri = " + SMALL_FABRIC + "\n");
        assertThat(madrigal.run("start").err()).contains("org.madrigal.port-lab.cfg.txt: nothing reads this file");

        madrigal.configure("org.madrigal.port-lab.cfg", "uri = sim:/absent.topo\n");

        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.run("ibswitches").err().contains("sim:/absent.topo is not open"));
    }

    @Test
    void aPortThatCannotOpenEndsTheStartWithItsProblem() {
        assertThat(madrigal.run("start", "--port", "sim:no such.topo").failureLine())
                .contains(madrigal.folder().resolve("no such.topo").toString());
        assertThat(madrigal.exec("echo").failureLine()).contains("no instance is running");
    }

    @Test
    void aThrowAwayInstanceLeavesOnlyItsLog() throws IOException {
        Files.writeString(madrigal.folder().resolve("one pair.net"), """
                Hca 1 "left"
                [1] "right"[1]

                Hca 1 "right"
                [1] "left"[1]
                """);

        Outcome outcome = madrigal.run("exec", "--port", "sim:one pair.net", LIST_PORTS);

        assertThat(uris(outcome.successfulOutput()))
                .containsExactly("sim:" + madrigal.folder().resolve("one pair.net"));
        assertThat(outcome.err()).isEmpty();
        assertThat(madrigal.home().resolve("data/exec")).isEmptyDirectory();
        assertThat(madrigal.home().resolve("log/exec/karaf.log"))
                .content()
                .contains("org.madrigal.core")
                .doesNotContain("org.madrigal.http/");
    }

    @Test
    void aThrowAwayInstanceDoesNotOutliveAKilledLauncher() {
        try (Child call = new Child(madrigal.command("exec", "--port", SMALL_FABRIC, "echo up", "sleep 3600"))) {
            call.awaitOutput("up");
            ProcessHandle karaf = call.handle().children().findFirst().orElseThrow();

            call.handle().destroyForcibly();

            await().atMost(Child.PATIENCE).until(() -> karaf.info().command().isEmpty());
        }
    }

    @Test
    void theConsoleOpensOnTheDemoFabricInTheCallersFolderAndSaysThatItIsSimulatedAndRemembersNoKey() {
        ProcessBuilder call = madrigal.command();
        call.environment().put("LAUNCHER", call.command().get(0));
        call.environment().put("TERM", "xterm");
        call.command("script", "--quiet", "--return", "--command", "\"$LAUNCHER\"", "/dev/null");

        try (Child console = new Child(call)) {
            console.awaitOutput("> ");
            assertThat(console.out()).contains("sim: is open. Its fabric is simulated.");

            console.type("smpquery -y 0x5ec2e7 -D nodedesc 0\n");
            console.type("echo here > mark.txt\n");
            Path mark = madrigal.folder().resolve("mark.txt");
            console.awaitThat("writing the file", () -> Files.exists(mark));
            assertThat(madrigal.output("echo beside")).isEqualTo("beside\n");

            console.type("logout\n");
            assertThat(console.finish().successfulOutput()).doesNotContain("Error", "Exception");
        }
        assertThat(madrigal.home().resolve("data/history"))
                .content()
                .contains("smpquery -y *** -D")
                .doesNotContain("5ec2e7");
    }

    private static List<String> uris(String configurations) {
        return configurations
                .lines()
                .filter(line -> line.contains(" uri = "))
                .map(line -> line.replaceFirst(".* uri = ", ""))
                .toList();
    }
}
