package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Madrigal;

/** OpenSM from its start to SUBNET UP. Each round has a new fabric, so the JVM's warm-up counts. */
class OpenSmBenchmark {
    @Test
    void aLargeFabricComesUp() throws Exception {
        var race = Race.ofLongRuns();
        Samples gateway = race.enter(() -> {
            try (Madrigal madrigal = Madrigal.inNewHome().withJvmOptions().start("sim:" + Selene.file() + "?sm=none")) {
                return bringUp(Attached.to(madrigal).command("opensm"));
            }
        });
        Samples onIbsim = race.enter(() -> {
            try (Ibsim ibsim = Ibsim.start(Selene.file())) {
                return bringUp(ibsim.command("opensm"));
            }
        });
        race.run();
        Report.faster("OpenSM to SUBNET UP by the gateway", gateway, "on ibsim", onIbsim, Target.atLeast(1.5));
    }

    private static double bringUp(ProcessBuilder command) {
        command.command().addAll(List.of("--timeout", Attached.TIMEOUT_MILLIS));
        long start = System.nanoTime();
        try (var openSm = new OpenSm(command)) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            double seconds = (System.nanoTime() - start) / 1e9;
            assertThat(openSm.log()).doesNotContain("ERR");
            return seconds;
        }
    }
}
