package org.madrigal.itests.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.discovery.Dumps.records;
import static org.madrigal.itests.discovery.Dumps.sortedLines;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** Our {@code ibnetdiscover} beside the stock one, on fabrics that OpenSM configured. */
class IbsimDiscoveryIT {
    /** Starts from an adapter with two ports, and has a router and links of five rates. */
    private static final String MIXED = """
            devid=0xc738
            Hca 2 "near"
            [1] "left"[1] w=2 s=4
            [2] "right"[1] w=1 s=2

            Switch 12 "left" # "base-1" enhanced port 0
            [1] "near"[1] w=2 s=4
            [2] "gateway"[1]
            [7] "right"[7] # "right" lid 0 4xFDR10
            [8] "right"[8] # "right" lid 0 12xEDR

            Switch 8 "right"
            [1] "near"[2] w=1 s=2
            [2] "far"[2]
            [7] "left"[7] # "base-1" lid 0 4xFDR10
            [8] "left"[8] # "base-1" lid 0 12xEDR

            Hca 2 "far"
            [2] "right"[2]

            rtguid=0x300000
            Rt 1 "gateway"
            [1] "left"[2]
            """;

    private static Ibsim mixed;
    private static Madrigal madrigal;

    @BeforeAll
    static void start() throws IOException {
        mixed = Ibsim.startConfigured(
                Files.writeString(Folders.scratch("discovery").resolve("mixed.net"), MIXED));
        madrigal = Madrigal.inNewHome().start(mixed.portUri());
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(madrigal).forEach(Madrigal::close);
        Stream.ofNullable(mixed).forEach(Ibsim::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-o 1", "-f", "-m", "-t 500 -y 0"})
    void printsTheSameTopology(String arguments) {
        assertThat(records(madrigal.output("ibnetdiscover " + arguments))).isEqualTo(records(stock(mixed, arguments)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-l", "-H", "-S", "-R", "-p", "-H --Switch_list"})
    void printsTheSameList(String arguments) {
        assertThat(sortedLines(madrigal.output("ibnetdiscover " + arguments)))
                .isNotEmpty()
                .isEqualTo(sortedLines(stock(mixed, arguments)));
    }

    @Test
    void namesASilentNodeAndPrintsTheRest() {
        mixed.console("Error \"far\"[2] 100");
        try {
            Outcome outcome = madrigal.exec("ibnetdiscover -t 100");

            assertThat(records(outcome.successfulOutput())).isEqualTo(records(stock(mixed, "-t 100")));
            assertThat(outcome.out()).doesNotContain("far");
            assertThat(outcome.err()).hasLineCount(1).contains("Get(NodeInfo) to route 0,1,", "\"right\" port 2");
        } finally {
            mixed.console("Error \"far\"[2] 0");
        }
    }

    /** ibsim attaches clients to the first node of a file, which in a dump is a switch. */
    @Test
    void agreesOnARealDumpFromASwitch() {
        try (Ibsim lab = Ibsim.startConfigured(Folders.shared("topologies/lab-15.topo"));
                Madrigal onLab = Madrigal.inNewHome().start(lab.portUri())) {
            assertThat(records(onLab.output("ibnetdiscover"))).hasSize(16).isEqualTo(records(stock(lab, "-o 2")));
            assertThat(sortedLines(onLab.output("ibnetdiscover -p"))).isEqualTo(sortedLines(stock(lab, "-p")));
        }
    }

    @Test
    void ibsimLoadsWhatWeSave() {
        madrigal.output("ibnetdiscover saved.topo");

        try (Ibsim copy = Ibsim.start(madrigal.folder().resolve("saved.topo"))) {
            assertThat(sortedLines(stock(copy, "-l"))).isEqualTo(sortedLines(stock(mixed, "-l")));
        }
    }

    private static String stock(Ibsim ibsim, String arguments) {
        return ibsim.run("ibnetdiscover", arguments.split(" ")).successfulOutput();
    }
}
