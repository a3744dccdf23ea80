package org.madrigal.itests.gateway;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/**
 * Times OpenSM from its start to SUBNET UP on 5,007 nodes, through the gateway and on ibsim in turns. Its name keeps it
 * out of {@code mvn verify}; docs/performance.md has the command.
 */
class OpenSmBenchmark {
    private static final int ROUNDS = 3;

    @Test
    void aLargeFabricComesUp() throws IOException {
        Path topology = Folders.shared("topologies/selene-5007.topo");
        for (int round = 1; round <= ROUNDS; round++) {
            try (Madrigal madrigal = Madrigal.inNewHome()) {
                // With both compilers, as a user's instance has.
                ProcessBuilder start = madrigal.command("start", "--port", "sim:" + topology + "?sm=none");
                start.environment().compute("JAVA_OPTS", (name, options) -> options + " -XX:TieredStopAtLevel=4");
                Child.run(start).successfulOutput();
                time("gateway", Attached.to(madrigal).command("opensm"));
            }
            try (Ibsim ibsim = Ibsim.start(topology)) {
                time("ibsim", ibsim.command("opensm"));
            }
        }
    }

    private static void time(String where, ProcessBuilder command) throws IOException {
        command.command().addAll(List.of("--timeout", Attached.TIMEOUT_MILLIS));
        long start = System.nanoTime();
        try (var openSm = new OpenSm(command)) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            System.out.printf(
                    "%-8s %5.1f s, %d errors in the log, load average %s%n",
                    where,
                    (System.nanoTime() - start) / 1e9,
                    openSm.log().lines().filter(line -> line.contains("ERR")).count(),
                    Files.readString(Path.of("/proc/loadavg")).split(" ")[0]);
        }
    }
}
