package org.madrigal.itests.mellanox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Prometheus;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** The vendor bundles in the real distribution. */
class HardwareHealthIT {
    private static final List<String> BUNDLES =
            List.of("org.madrigal.mellanox.registers", "org.madrigal.mellanox.sim", "org.madrigal.mellanox.health");

    @Test
    void aDyingLinkOnSeleneIsFirstAndAFindingWhileItsStandardCountersAreZero() throws IOException {
        String port = "'MF0;MLG01-02:MQM8700/U1' 2";
        try (Madrigal madrigal = Madrigal.inNewHome().start("sim:" + Folders.shared("topologies/selene-5007.topo"))) {
            List<String> links = madrigal.output("sim:ber " + port + " 1e-9", "fabric:links")
                    .lines()
                    .toList();
            assertThat(links.get(3))
                    .containsPattern(
                            "^1 +\\| MF0;MLG01-02:MQM8700/U1 2 +\\| selene-cache-02 mlx5_1 1 +\\| high-ber .*(1.0e-09|9.9e-10)");
            assertThat(links).anyMatch(line -> line.startsWith("12186 links: 1 high-ber"));

            assertThat(madrigal.output("fabric:health"))
                    .containsOnlyOnce("high-ber")
                    .containsPattern("high-ber +\\| .MF0;MLG01-02:MQM8700/U1. .* port 2 ");
            assertThat(madrigal.output("perfquery " + port)
                            .lines()
                            .filter(line -> line.matches("\\w*(Error|Down|Discard)\\w*:.*")))
                    .hasSizeGreaterThan(8)
                    .allMatch(line -> line.endsWith(".0"));
        }
    }

    @Test
    void theBackgroundFindsTheDemosFaultsAndTheBundlesCanBeRemovedAndDeployedAgain() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().withBackgroundSweeps()) {
            madrigal.configure("org.madrigal.monitor.cfg", "intervalSeconds = 1\n");
            madrigal.startWithHttp("sim:");
            awaitMetrics(madrigal, "madrigal_finding\\{.*kind=\"high-ber\"");
            String metrics = Http.get(madrigal.url("/metrics")).body();
            assertThat(metrics.lines().filter(line -> line.startsWith("infiniband_switch_temperature_celsius{")))
                    .hasSize(45)
                    .anyMatch(line -> line.endsWith(" 109.0"));
            assertThat(metrics.lines().filter(line -> line.startsWith("infiniband_switch_hardware_info{")))
                    .hasSize(45);
            Prometheus.promtool(metrics, "check", "metrics").successfulOutput();

            madrigal.output("bundle:uninstall " + String.join(" ", BUNDLES), "bundle:refresh");
            assertThat(madrigal.exec("fabric:links").failureLine()).contains("fabric:links");
            assertThat(Http.get(madrigal.url("/metrics")).body())
                    .contains("infiniband_switch_info{")
                    .doesNotContain("infiniband_switch_temperature_celsius");

            String version = System.getProperty("madrigal.version");
            Path system = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/system/org/madrigal");
            for (String name : BUNDLES) {
                madrigal.deploy(system.resolve("%1$s/%2$s/%1$s-%2$s.jar".formatted(name, version)), name + ".jar");
            }
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.exec("fabric:links -n 1").out().contains("high-ber"));
            awaitMetrics(madrigal, "infiniband_switch_temperature_celsius\\{.* 109.0");
            assertThat(madrigal.output("mad:ports --json")).contains("\"opens\" : 1,");
        }
    }

    private static void awaitMetrics(Madrigal madrigal, String pattern) {
        await().atMost(Child.PATIENCE)
                .untilAsserted(() ->
                        assertThat(Http.get(madrigal.url("/metrics")).body()).containsPattern(pattern));
    }
}
