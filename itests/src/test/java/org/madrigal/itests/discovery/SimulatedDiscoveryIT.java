package org.madrigal.itests.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.discovery.Dumps.linesStartingWith;
import static org.madrigal.itests.discovery.Dumps.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** {@code ibnetdiscover} on the embedded fabric. */
class SimulatedDiscoveryIT {
    @ParameterizedTest
    @CsvSource({"lab-15, 2, 13, 16", "dgx-ndr-622, 40, 582, 1114", "selene-5007, 666, 4341, 12852"})
    void givesBackARealDump(String name, int switches, int adapters, int links) throws IOException {
        Path file = Folders.shared("topologies/" + name + ".topo");
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            Outcome outcome = madrigal.run("exec", "--port", "sim:" + file, "ibnetdiscover");
            String found = outcome.successfulOutput();

            assertThat(outcome.err()).isEmpty();
            assertThat(linesStartingWith("Switch", found)).isEqualTo(switches);
            assertThat(linesStartingWith("Ca", found)).isEqualTo(adapters);
            assertThat(linesStartingWith("[", found)).isEqualTo(2L * links);
            assertThat(records(found)).isEqualTo(records(Files.readString(file)));
        }
    }

    @Test
    void savesWhatItWouldPrint() throws IOException {
        Madrigal madrigal = Madrigal.shared();

        assertThat(madrigal.output("ibnetdiscover 'my fabric.topo'")).isEmpty();

        assertThat(records(Files.readString(madrigal.folder().resolve("my fabric.topo"))))
                .isEqualTo(records(madrigal.output("ibnetdiscover")));
    }

    @Test
    void givesTheSameNodesAndLinksAsJson() throws IOException {
        Madrigal madrigal = Madrigal.shared();
        String text = madrigal.output("ibnetdiscover");

        JsonNode json = new ObjectMapper().readTree(madrigal.output("ibnetdiscover --json"));

        assertThat(json.get("nodes")).hasSize((int) linesStartingWith("vendid", text));
        assertThat(json.get("links")).hasSize((int) linesStartingWith("[", text) / 2);
        assertThat(json.get("problems")).isEmpty();
        assertThat(json.at("/nodes/0/guid")).isEqualTo(json.at("/origin/node"));
        assertThat(json.at("/nodes/1/endPorts/0/route").asText()).isEqualTo("0,1");
    }

    @Test
    void showsTheRouteToEachNode() {
        assertThat(Madrigal.shared().output("ibnetdiscover -s -R").lines())
                .element(1)
                .asString()
                .matches(
                        "DR path slid 0; dlid 0; 0,1 -> new Switch \\{\\p{XDigit}{16}} portnum 0 lid (\\d+)-\\1 \".+\"");
    }

    @ParameterizedTest
    @CsvSource({"-g, -g is not supported", "-o 1000, 1 to 256 SMPs", "absent/fabric.topo, no such file or folder"})
    void saysInOneLineWhatItCannotDo(String arguments, String cause) {
        assertThat(Madrigal.shared().exec("ibnetdiscover " + arguments).failureLine())
                .contains(cause);
    }
}
