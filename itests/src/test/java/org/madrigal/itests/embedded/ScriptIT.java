package org.madrigal.itests.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** The distribution's example script, on nothing but lib/madrigal-embedded.jar. */
class ScriptIT {
    private static final Path ASSEMBLY = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly");

    @Test
    void onTheEmbeddedFabricItsOutputIsItsOwnAlone() {
        Outcome outcome = listNodes("sim:fat-tree?k=4");

        assertThat(outcome.successfulOutput().lines())
                .hasSize(36)
                .allMatch(line -> line.matches("0x\\p{XDigit}{16} \\S+"));
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void onIbsimItFindsTheNodesThatTheStockToolFinds() {
        try (Ibsim ibsim = Ibsim.start(Folders.CHECKOUT.resolve("itests/src/test/resources/soak.net"))) {
            String stock = ibsim.run("ibnetdiscover", "--list").successfulOutput();

            assertThat(listNodes(ibsim.portUri()).successfulOutput().lines())
                    .hasSize((int) stock.lines().count())
                    .allSatisfy(line -> assertThat(stock).contains(line.split(" ")));
        }
    }

    @Test
    void aPortThatCannotOpenEndsItWithTheCause() {
        Outcome outcome = listNodes("sim:missing.topo");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("cannot open 'sim:missing.topo': ");
    }

    private static Outcome listNodes(String uri) {
        return Child.run(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        ASSEMBLY.resolve("lib/madrigal-embedded.jar").toString(),
                        ASSEMBLY.resolve("examples/ListNodes.java").toString(),
                        uri)
                .directory(Folders.scratch("script").toFile()));
    }
}
