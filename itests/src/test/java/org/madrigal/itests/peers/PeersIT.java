package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The peers work with each other, so that a failure against them is ours. */
class PeersIT {
    private Path topology;

    @BeforeEach
    void describeTwoHostsOnASwitch(@TempDir Path folder) throws IOException {
        topology = Files.writeString(folder.resolve("two hosts.net"), """
                Hca 1 "left"
                [1] "leaf"[1]

                Hca 1 "right"
                [1] "leaf"[2]

                Switch 4 "leaf"
                [1] "left"[1]
                [2] "right"[1]
                """);
    }

    @Test
    void stockToolsSeeWhatTheConsoleDoesToTheFabric() {
        try (Ibsim ibsim = Ibsim.startConfigured(topology)) {
            assertThat(ibsim.run("ibnetdiscover").successfulOutput()).contains("left", "leaf", "right");
            assertThat(ibsim.runOn("right", "smpquery", "-D", "nodedesc", "0").successfulOutput())
                    .contains("right");

            ibsim.console("Unlink \"right\"[1]");

            assertThat(ibsim.run("ibnetdiscover").successfulOutput()).doesNotContain("right");
            assertThat(ibsim.console("Dump \"leaf\"")).contains("left");
        }
    }

    @Test
    void openSmStaysAsTheMaster() {
        try (Ibsim ibsim = Ibsim.start(topology);
                OpenSm openSm = OpenSm.start(ibsim)) {
            assertThat(ibsim.runOn("right", "sminfo").successfulOutput()).contains("SMINFO_MASTER");
        }
    }
}
