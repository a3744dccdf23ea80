package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

class IbsimRestartIT {
    private static void awaitPorts(Madrigal madrigal, String text) {
        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.output("mad:ports --json").contains(text));
    }

    @Test
    void anIdlePortNoticesThatIbsimDiedAndComesBackWithIt() {
        Path topology = Folders.shared("topologies/lab-15.topo");
        String socket = Ibsim.newSocketName();
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            try (Ibsim first = Ibsim.start(topology, socket)) {
                madrigal.start(first.portUri());
                assertThat(madrigal.output("smpquery -D nodedesc 0")).contains("r-ufm-sw95");
            }
            awaitPorts(madrigal, "\"state\" : \"down\"");
            assertThat(madrigal.exec("smpquery -D nodedesc 0").failureLine())
                    .containsPattern("ibsim '" + socket + "' (has ended|is not running)");

            try (Ibsim second = Ibsim.start(topology, socket)) {
                awaitPorts(madrigal, "\"opens\" : 2");
                OpenSm.sweepOnce(second);
                awaitPorts(madrigal, "\"smLid\" : 13");
                assertThat(madrigal.output("perfquery 3 1")).startsWith("# Port counters: Lid 3 port 1");

                madrigal.run("stop").successfulOutput();
                assertThat(second.console("Attached")).doesNotContain("Client");
            }
        }
    }
}
