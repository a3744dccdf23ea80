package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** Our text beside that of Debian 13's infiniband-diags, which know XDR, on a switch with links from HDR to XDR. */
class CurrentToolsIT {
    /** They print these on every port. We print them where they are set, so that other ports read as in release 44. */
    private static final String NO_XDR = """
            LinkSpeedExtActive2:.............No Extended Speed 2
            LinkSpeedExtSupported2:..........0
            LinkSpeedExtEnabled2:............0
            """;

    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        madrigal = Madrigal.inNewHome()
                .start("sim:" + Folders.CHECKOUT.resolve("itests/src/test/resources/mixed-speeds.topo"));
    }

    @AfterAll
    static void stop() {
        if (madrigal != null) {
            madrigal.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibnetdiscover",
                "ibnetdiscover -p",
                "ibnetdiscover -f",
                "iblinkinfo",
                "iblinkinfo --line",
                "smpquery portinfo 3 1",
                "smpquery portinfo 4 1",
                "smpquery portinfo 1 0",
                "smpquery portinfo 1 2",
                "smpquery nodeinfo 1",
                "smpquery switchinfo 1",
                "ibportstate 1 2",
                "ibportstate 1 3",
                "ibportstate 3 1",
                "ibportstate 1 2 espeed 15",
                "ibaddr 3",
                "ibroute 1",
                "ibtracert 2 3",
                "saquery PIR 3",
                "saquery NR 3",
                "saquery -p --slid 2 --dlid 3"
            })
    void printsTheSame(String line) throws IOException {
        assertThat(steady(line, madrigal.output(line)))
                .isEqualTo(steady(line, stock(line).replace(NO_XDR, "")));
    }

    @Test
    void espeedKeepsXdrUnlessItIsAskedToChangeIt() throws IOException {
        madrigal.output("ibportstate 1 1 espeed 7");
        assertThat(stock("smpquery portinfo 1 1"))
                .contains("LinkSpeedExtEnabled2:............212.5 Gbps")
                .doesNotContainPattern("LinkSpeedExtEnabled:.*106.25");

        madrigal.output("ibportstate 1 1 espeed 47");
        assertThat(stock("smpquery portinfo 1 1")).containsPattern("LinkSpeedExtEnabled:.*106.25");
        assertThat(madrigal.exec("ibportstate 1 1 espeed 64").err())
                .as("a speed that XDR's field has, and the port lacks")
                .contains("0x001c");
    }

    private static String stock(String line) throws IOException {
        List<String> words = List.of(line.split(" "));
        List<String> command = new ArrayList<>(
                DebianPackages.fetchNewer("infiniband-diags").withOwnLoader("usr/sbin/" + words.get(0)));
        command.addAll(List.of("-t", Attached.TIMEOUT_MILLIS));
        command.addAll(words.subList(1, words.size()));
        return Child.run(Attached.to(madrigal).command(command.toArray(String[]::new)))
                .successfulOutput();
    }

    /** The order of nodes depends on how discovery's answers interleave. */
    private static List<String> steady(String line, String output) {
        Stream<String> lines = output.replaceAll("(?<=generated on ).*", "").lines();
        return (line.matches("(ibnetdiscover|iblinkinfo).*") ? lines.sorted() : lines).toList();
    }
}
