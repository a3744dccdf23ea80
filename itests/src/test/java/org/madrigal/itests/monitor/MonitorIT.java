package org.madrigal.itests.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;

class MonitorIT {
    private static final String FABRIC = "sim:fat-tree?k=4";
    private static final String KEY = "8badf00d12345678";

    @Test
    void aThrowAwayInstanceSendsNothingUntilItIsAsked() {
        try (Madrigal madrigal = Madrigal.inNewHome().withBackgroundSweeps()) {
            String output = madrigal.run(
                            "exec", "--port", "sim:", "fabric:events", "sleep 1", "mad:stats --json", "fabric:health")
                    .successfulOutput();

            assertThat(output)
                    .doesNotContainPattern("\"packets-sent\" : [1-9]")
                    .contains("\"packets-sent\" : 0")
                    .contains("99 nodes", "low-width", "low-speed");
        }
    }

    /** A restart zeroes the embedded fabric's counters and plugs its cables in, as a reboot of everything would. */
    @Test
    void stateOutlastsAnUpdateAKillAndARestartWithADamagedFile() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            madrigal.configure("org.madrigal.monitor.cfg", ".mKey = 0x" + KEY + "\ntimeoutSeconds = 10\n");
            madrigal.start(FABRIC);
            madrigal.output(
                    "log:set DEBUG org.madrigal",
                    "sim:counter leaf-01-01 2 VL15Dropped 100",
                    "fabric:plan save",
                    "sim:link leaf-02-01 1 down",
                    "sim:counter leaf-01-01 2 VL15Dropped 3",
                    "fabric:sweep");

            madrigal.output("bundle:update org.madrigal.monitor", "sim:counter leaf-01-01 2 VL15Dropped 1");
            assertThat(total(madrigal)).isEqualTo(104);
            assertThat(changes(madrigal)).containsExactly("raised", "raised");
            assertThat(madrigal.output("fabric:plan")).contains("36 nodes and 48 links; 1 difference");
            assertThat(madrigal.output(
                            "config:property-set -p org.madrigal.monitor retries 3", "config:list", "service:list"))
                    .contains(".mKey = ***")
                    .doesNotContain(KEY);
            assertThat(madrigal.home().resolve("etc/org.madrigal.monitor.cfg"))
                    .content()
                    .contains(KEY, "retries");

            ProcessHandle killed = madrigal.process();
            killed.destroyForcibly();
            await().atMost(Child.PATIENCE).until(() -> madrigal.exec("echo").status() != 0);
            madrigal.start(FABRIC);
            assertThat(total(madrigal)).isEqualTo(104);
            assertThat(changes(madrigal)).containsExactly("raised", "raised", "cleared", "cleared");

            madrigal.run("stop").successfulOutput();
            Path events;
            try (Stream<Path> files = Files.walk(madrigal.home().resolve("data/monitor"))) {
                events = files.filter(file -> file.endsWith("events"))
                        .findFirst()
                        .orElseThrow();
            }
            Files.writeString(events, "rubbish");
            madrigal.start(FABRIC);
            assertThat(total(madrigal)).isEqualTo(104);
            assertThat(madrigal.exec("fabric:plan").out()).contains("0 differences");
            assertThat(madrigal.exec("fabric:health").err()).contains("set aside as events.damaged-1");
            assertThat(events.resolveSibling("events.damaged-1")).hasContent("rubbish");
            assertThat(madrigal.log()).contains("events.damaged-1").doesNotContain(KEY);
        }
    }

    private static long total(Madrigal madrigal) throws IOException {
        madrigal.output("fabric:sweep");
        for (JsonNode row : json(madrigal, "fabric:top leaf-01-01")) {
            if (row.at("/port/port").asInt() == 2) {
                return row.at("/totals/VL15Dropped").asLong();
            }
        }
        throw new AssertionError("The port is not listed");
    }

    private static List<String> changes(Madrigal madrigal) throws IOException {
        return json(madrigal, "fabric:events").findValuesAsText("change");
    }

    private static JsonNode json(Madrigal madrigal, String command) throws IOException {
        return new ObjectMapper().readTree(madrigal.output(command + " --json"));
    }
}
