package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.Ibdmchk;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Madrigal;

/** The check of all routes, as OpenSM's minhop has made them. Ours also discovers the fabric and reads its tables, where ibdmchk reads files. */
class RoutesBenchmark {
    @Test
    void allPathsOfALargeFabricAreChecked() throws Exception {
        try (Madrigal madrigal = Madrigal.inNewHome().withJvmOptions().start("sim:" + Selene.file() + "?sm=none")) {
            Path dumps =
                    OpenSm.routeAndDump(Attached.to(madrigal).command("opensm", "--timeout", Attached.TIMEOUT_MILLIS));
            Set<String> verdicts = new HashSet<>();
            var race = Race.ofLongRuns();
            Samples ours = race.enter(() -> {
                long start = System.nanoTime();
                JsonNode routes = new ObjectMapper()
                        .readTree(madrigal.exec("fabric:routes --json").out());
                verdicts.add(routes.path("paths") + " " + routes.path("missingPaths") + " "
                        + !routes.path("creditLoops").isEmpty());
                return (System.nanoTime() - start) / 1e9;
            });
            Samples theirs = race.enter(() -> {
                long start = System.nanoTime();
                Ibdmchk peer = Ibdmchk.in(dumps);
                verdicts.add(peer.paths() + " " + peer.missingPaths() + " "
                        + peer.hasCreditLoop().orElseThrow());
                return (System.nanoTime() - start) / 1e9;
            });
            race.run();

            assertThat(verdicts).hasSize(1);
            Report.faster("fabric:routes, with discovery and reading", ours, "ibdmchk", theirs, Target.atLeast(25));
        }
    }
}
