package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** {@code exec --port} with only the stock tools' commands, for which no container boots. */
class BareInstanceIT {
    /** It has one route to each node, so that two discoveries agree. */
    private static final String FABRIC = "sim:fat-tree?k=2";

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void eachToolPrintsWhatItPrintsInAContainer() throws IOException {
        List<String> call = new ArrayList<>(List.of(
                "exec",
                "--port",
                FABRIC,
                "dump_fts -n",
                "ibaddr leaf-01-01",
                "ibhosts",
                "iblinkinfo",
                "ibnetdiscover -p",
                "ibnetdiscover --cache saved",
                "ibnodes saved",
                "ibportstate 02 1",
                "ibqueryerrors",
                "ibroute leaf-01-01",
                "ibrouters",
                "ibstat",
                "ib:ibswitches --json",
                "ibtracert 1 2",
                "perfquery -x 2 1",
                "perfquery --help",
                "saquery",
                "smpdump -D 0 0x11",
                "smpquery -D portinfo 0,1 1",
                "smpquery -y 0x5ec2e7 nodeinfo no-such-node",
                "ibstat"));

        Outcome bare = madrigal.run(call.toArray(String[]::new));
        assertThat(bootedAContainer()).isFalse();
        assertThat(bare.failureLine()).contains("no-such-node");
        assertThat(madrigal.home().resolve("data/exec")).isEmptyDirectory();

        call.add("echo");
        assertThat(steady(madrigal.run(call.toArray(String[]::new)))).isEqualTo(steady(bare));
        assertThat(bootedAContainer()).isTrue();
    }

    @Test
    void aPortThatIsDownIsLeftToAContainer() throws IOException {
        String absent = "ibsim:" + Ibsim.newSocketName();

        assertThat(madrigal.run("--port", absent, "ibswitches").failureLine()).contains(absent + " is not open");
        assertThat(bootedAContainer()).isTrue();
    }

    @Test
    void itTakesTheUsersHeapAndSaysWhenThatIsTooSmall() throws IOException {
        madrigal.withJvmOptions("-Xmx24m");

        assertThat(madrigal.run("--port", "sim:fat-tree?k=56", "ibswitches").failureLine())
                .contains("raise -Xmx");
        assertThat(bootedAContainer()).isFalse();
    }

    @Test
    void itEndsWithItsLauncherHoweverThatEnds() {
        for (boolean killed : List.of(false, true)) {
            try (Child call = new Child(
                    madrigal.command("exec", "--port", FABRIC, "ibstat -l", "smpquery -t 3600000 nodeinfo 999"))) {
                call.awaitOutput("sim0");
                ProcessHandle instance = call.handle().children().findFirst().orElseThrow();

                assertThat(
                                killed
                                        ? call.handle().destroyForcibly()
                                        : call.handle().destroy())
                        .isTrue();

                await().atMost(Child.PATIENCE)
                        .until(() -> instance.info().command().isEmpty());
            }
        }
    }

    /** The order of nodes depends on how answers interleave, and that of options on the JVM. */
    private static Outcome steady(Outcome outcome) {
        String lines = outcome.out()
                .lines()
                .filter(line -> !line.contains("generated on"))
                .sorted()
                .collect(Collectors.joining("\n"));
        return new Outcome(outcome.status(), lines, outcome.err());
    }

    private boolean bootedAContainer() throws IOException {
        return Files.readString(madrigal.home().resolve("log/exec/karaf.log")).contains("org.apache.karaf");
    }
}
