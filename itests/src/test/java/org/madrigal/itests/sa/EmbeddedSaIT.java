package org.madrigal.itests.sa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.sa.Holding.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** On the demo fabric the manager starts on host-00001, and host-00002 has LID 2. */
class EmbeddedSaIT {
    private final Madrigal madrigal = Madrigal.shared();

    @Test
    void everyNodeOfALargeFabricComesWholeOverABadLinkToo() {
        String port = "sim:" + Folders.shared("topologies/selene-5007.topo");
        // After the failover the table crosses the fabric, where the faults are.
        String output;
        try (Madrigal large = Madrigal.inNewHome()) {
            output = large.run(
                            "exec",
                            "--port",
                            port,
                            "saquery",
                            "sim:failover",
                            "sim:fault --loss 2 --reorder 5 --duplicate 2",
                            "saquery",
                            "mad:stats")
                    .successfulOutput();
        }

        List<String> guids =
                output.lines().filter(line -> line.startsWith("\t\tport_guid")).toList();
        assertThat(guids).hasSize(2 * 5007);
        assertThat(guids.subList(0, 5007)).doesNotHaveDuplicates().isEqualTo(guids.subList(5007, 2 * 5007));
        assertThat(output).contains("injected-loss");
    }

    @Test
    void holdsOutliveAFailoverAndARestartAndGoWithTheirBundle() throws Exception {
        try (Holding holding = Holding.start(madrigal)) {
            assertThat(madrigal.output("sim:failover"))
                    .startsWith("The subnet manager moved from host-00001 (LID 1) to host-00002 (LID 2)");
            eventually("the renewals after a failover", () -> held() == 4);
            madrigal.output("bundle:restart org.madrigal.agent.sa");
            eventually("the renewals after a restart", () -> held() == 4);

            madrigal.output("sim:link host-00003 1 down");
            eventually("a report", () -> holding.reports().stream().anyMatch(line -> line.startsWith("128 ")));
            assertThat(holding.reports())
                    .filteredOn(line -> line.startsWith("65 "))
                    .hasSize(1);

            madrigal.output("bundle:stop " + Holder.class.getName());
            eventually("the releases", () -> held() == 0);
        } finally {
            madrigal.output("sim:link host-00003 1 up", "sim:failover host-00001");
        }
    }

    @Test
    void namesStandForLidsAndJsonHasNumbersAndNoKeys() {
        assertThat(madrigal.output("saquery -L host-00002", "saquery -O 2")).isEqualTo("2\nhost-00002\n");
        assertThat(madrigal.output("saquery --src-to-dst host-00001:host-00002 --json"))
                .contains("\"DLID\" : 2,", "\"mayBeCut\" : false");
        assertThat(madrigal.output("saquery --smkey 1 --json PIR host-00002/1"))
                .contains("\"EndPortLID\" : 2,")
                .doesNotContain("\"Mkey\"");
    }

    @Test
    void aNodeNameMapNamesNodesBothWays() throws IOException {
        Path map = Files.writeString(Folders.scratch("names").resolve("map"), "0x0200000000000040 \"first-leaf\"\n");

        assertThat(madrigal.output(
                        "saquery --node-name-map '" + map + "' -O 4",
                        "saquery --node-name-map '" + map + "' -L first-leaf"))
                .isEqualTo("first-leaf\n4\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            saquery -L                    | needs a node's name
            saquery -L nobody             | no node with the name 'nobody'
            saquery NodeRecrod            | 'NodeRecrod'
            saquery PIR 2/300             | PortNum must be 0 to 255, not 300
            saquery --src-to-dst 1-2      | needs a ':'
            saquery -p --rate 0x81        | 0x0200 (invalid request)
            saquery --smkey 5 -t 20       | the SM_Key is wrong
            saquery --sm_port 2 -t 20     | to LID 2: no response
            sim:failover nobody           | no node with the name or GUID 'nobody'
            """)
    void anErrorIsOneLineThatNamesItsCause(String line, String cause) {
        assertThat(madrigal.exec(line).failureLine()).contains(cause).doesNotContain("Exception");
    }

    private long held() {
        return madrigal.output("saquery -I", "saquery -S", "saquery -m --smkey 1")
                .lines()
                .filter(line -> line.matches("\\w.* dump:"))
                .count();
    }
}
