package org.madrigal.itests.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** The project of docs/tutorial.md, built against the SDK alone, in a running instance. */
class TutorialIT {
    private static final String HEAT = "mad:set leaf-01-01 Temperatures Celsius2=95";

    @Test
    void itAddsAClassAnAgentACommandAFindingAndAMetricAndLeavesNoTrace() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=4");
                Maven maven = new Maven(madrigal.folder().resolve("repository"))) {
            Path project = madrigal.folder().resolve("sensor");
            FileUtils.copyDirectory(Folders.CHECKOUT.resolve("examples/sensor").toFile(), project.toFile());
            assertThat(maven.run(project, "package"))
                    .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0")
                    .doesNotContain("WARNING");
            assertThat(Folders.CHECKOUT.resolve("docs/tutorial.md")).content().contains(HEAT);

            Path jar = madrigal.deploy(project.resolve("target/sensor-1.0.0.jar"), "sensor.jar");
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.output("bundle:list -s --no-format").matches("(?s).*Active[^\n]*sensor.*"));

            assertThat(madrigal.output(HEAT)).containsPattern("Place:\\.+cold aisle\nCelsius0:\\.+40\n");
            assertThat(madrigal.output("sensor:hottest leaf-01-01 --json")).contains("\"celsius\" : 95");
            assertThat(madrigal.output("fabric:sweep", "fabric:health", "fabric:events"))
                    .contains(
                            "critical | overheating",
                            "95 °C in the cold aisle",
                            "Overheating: See that the switch's fans run",
                            "raised | overheating");
            assertThat(get(madrigal, "/api/v1/findings")).contains("\"kind\":\"overheating\"", "\"advice\":\"See that");
            assertThat(get(madrigal, "/metrics"))
                    .containsPattern("sensor_celsius\\{guid=\"0x\\w+\"} 95.0")
                    .containsPattern("madrigal_findings\\{kind=\"overheating\",severity=\"critical\",.*} 1.0");

            Path source = project.resolve("src/main/java/com/example/sensor/OverheatingCheck.java");
            Files.writeString(source, Files.readString(source).replace("\"overheating\"", "\"Too Hot\""));
            maven.run(project, "package", "-Dmaven.test.skip");
            Path broken = project.resolve("target/sensor-1.0.0.jar");
            madrigal.deploy(broken, "sensor.jar");
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.run("status").out().contains("the last good version is"));
            assertThat(madrigal.output("fabric:sweep", "fabric:health"))
                    .as("the jar with a broken check is refused")
                    .contains("95 °C")
                    .doesNotContain("incomplete");

            Files.delete(jar);
            await().atMost(Child.PATIENCE)
                    .until(() ->
                            !madrigal.output("bundle:list -s", "mad:agents").contains("sensor"));

            assertThat(madrigal.output("fabric:sweep")).contains("0 findings");
            assertThat(get(madrigal, "/metrics")
                            + get(madrigal, "/api/v1/fabric")
                            + madrigal.run("status").out())
                    .doesNotContain("sensor_", "sensor\"", "sensor.jar", "overheating");
            assertThat(madrigal.exec("sensor:hottest 1").failureLine()).contains("sensor:hottest");
            assertThat(madrigal.exec("mad:get leaf-01-01 Temperatures").failureLine())
                    .contains("no bundle publishes")
                    .doesNotContain("Sensor");
            assertThat(madrigal.log()).doesNotContain("| ERROR |");
            assertThat(madrigal.output("mad:ports --json")).contains("\"opens\" : 1,");
        }
    }

    private static String get(Madrigal madrigal, String path) {
        return Http.get(madrigal.url(path)).body();
    }
}
