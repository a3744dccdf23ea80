package org.madrigal.itests.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.discovery.Dumps.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/**
 * Soft-RoCE has no QP0 and no LIDs, so here the distribution runs under ibsim's preload library, with the verbs driver on
 * the real libibumad. Its other ports are on the same node of the same ibsim, and on a copy of that fabric.
 */
class VerbsOnIbsimIT {
    private static final String FABRIC = """
            Hca 2 "near"
            [1] "left"[1] w=2 s=4 e=1

            Switch 12 "left"
            [1] "near"[1] w=2 s=4 e=1
            [7] "right"[7]
            [8] "right"[8]

            Switch 8 "right"
            [2] "far"[1]
            [7] "left"[7]
            [8] "left"[8]

            Hca 1 "far"
            [1] "right"[2]
            """;

    private static Ibsim ibsim;
    private static Madrigal madrigal;

    @BeforeAll
    static void start() throws IOException {
        Path fabric = Files.writeString(Folders.scratch("verbs").resolve("fabric.net"), FABRIC);
        ibsim = Ibsim.startConfigured(fabric);
        madrigal = Madrigal.inNewHome();
        Child.run(ibsim.preload(madrigal.command(
                        "start", "--port", "verbs:", "--port", ibsim.portUri(), "--port", "sim:" + fabric)))
                .successfulOutput();
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(madrigal).forEach(Madrigal::close);
        Stream.ofNullable(ibsim).forEach(Ibsim::close);
    }

    @Test
    void discoveryFindsWhatTheStockToolFinds() {
        assertThat(records(madrigal.output("ibnetdiscover -C verbs:")))
                .hasSizeGreaterThan(4)
                .isEqualTo(records(ibsim.run("ibnetdiscover").successfulOutput()));
    }

    @Test
    void requestsByLidReachBothQueuePairs() {
        assertThat(madrigal.output("smpquery -C verbs: nodeinfo 4"))
                .isEqualTo(ibsim.run("smpquery", "nodeinfo", "4").successfulOutput());
        assertThat(madrigal.output("perfquery -C verbs: 4 1")).startsWith("# Port counters: Lid 4 port 1");
    }

    @Test
    void aRequestThatComesBackUnansweredFails() {
        assertThat(madrigal.exec("smpquery -C verbs: -D nodeinfo 0,1,3").failureLine())
                .contains("no answer to 3 tries");
    }

    /** Both drivers call the device ibsim0, so it is shown twice: from sysfs, and from the port's own answers. */
    @ParameterizedTest
    @ValueSource(strings = {"ibsim0", "ibsim0 1", "-s ibsim0", "--short ibsim0 1", "-p ibsim0", "ibsim0 -l"})
    void ibstatPrintsWhatTheStockToolPrintsOnBothDrivers(String arguments) {
        String stock = ibsim.run("ibstat", arguments.split(" ")).successfulOutput();

        assertThat(madrigal.output("ibstat " + arguments)).isEqualTo(stock + stock);
    }

    @Test
    void ibstatShowsTheEmbeddedFabricsPortToo() throws IOException {
        JsonNode devices = new ObjectMapper().readTree(madrigal.output("ibstat --json"));

        assertThat(devices.findValuesAsText("name")).containsExactlyInAnyOrder("ibsim0", "ibsim0", "sim0");
        assertThat(devices.findValuesAsText("state")).containsExactly("Active", "Active", "Active");
        assertThat(devices.findValuesAsText("rate")).containsOnly("56.0");
        assertThat(madrigal.exec("ibstat sim0 3").failureLine()).endsWith("sim0 has no port 3");
        assertThat(madrigal.exec("ibstat mlx5_0").failureLine()).contains("there is no device 'mlx5_0'");
    }

    @Test
    void thePortComesBackWhenTheNativeBundlesAreUpdatedAndRefreshed() throws IOException {
        for (String bundle : List.of("native.linux-x86_64", "driver.jnr", "driver.verbs")) {
            int before = opens();

            madrigal.output("bundle:update org.madrigal." + bundle, "bundle:refresh org.madrigal." + bundle);

            Awaitility.await().atMost(Child.PATIENCE).until(() -> opens() > before);
            assertThat(madrigal.output("smpquery -C verbs: -D nodedesc 0,1")).contains("left");
        }
    }

    /** 0 while the port is not open. */
    private static int opens() throws IOException {
        for (JsonNode port : new ObjectMapper().readTree(madrigal.output("mad:ports --json"))) {
            if (port.get("uri").asText().equals("verbs:")
                    && port.get("state").asText().equals("open")) {
                return port.get("opens").asInt();
            }
        }
        return 0;
    }
}
