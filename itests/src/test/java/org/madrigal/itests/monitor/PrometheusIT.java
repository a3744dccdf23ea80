package org.madrigal.itests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.peers.Prometheus;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** One instance that watches two subnets in the background: ibsim with OpenSM, and an embedded fabric with an odd name. */
class PrometheusIT {
    private static final Path SHARE = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/share");
    private static final Path RULES = SHARE.resolve("prometheus/madrigal-rules.yml");
    private static final String ODD_NAME = "a \"b\" \\n <img src=x> {{x}} & Zürich 交换";
    private static final String LEAF = "guid=\"0x0000000000000a00\"";

    private static Ibsim ibsim;
    private static OpenSm openSm;
    private static Madrigal madrigal;
    private static Prometheus prometheus;
    private static String real;
    private static String embedded;

    @BeforeAll
    static void start() throws IOException {
        madrigal = Madrigal.inNewHome().withBackgroundSweeps();
        ibsim = Ibsim.start(Files.writeString(madrigal.folder().resolve("lab.net"), """
                caguid=0x100
                Hca 1 "sm"
                [1] "leaf"[1]

                caguid=0x200
                Hca 1 "watcher"
                [1] "leaf"[2]

                caguid=0x300
                Hca 1 "host"
                [1] "leaf"[3]

                switchguid=0xa00
                Switch 8 "leaf"
                [1] "sm"[1]
                [2] "watcher"[1]
                [3] "host"[1]
                [7] "spine"[1]
                [8] "spine"[2]

                switchguid=0xb00
                Switch 8 "spine"
                [1] "leaf"[7]
                [2] "leaf"[8]
                """));
        openSm = OpenSm.start(ibsim);
        Path odd = Files.writeString(madrigal.folder().resolve("odd.topo"), """
                vendid=0x2c9
                Switch 4 "S-00000000000000e0" # "%s" base port 0 lid 1 lmc 0
                [1] "H-00000000000000f0"[1]
                [2] "H-00000000000000f8"[1]
                [3] "S-00000000000000d0"[1]

                Ca 1 "H-00000000000000f0" # "plain"
                [1] "S-00000000000000e0"[1]

                Ca 1 "H-00000000000000f8" # "spare"
                [1] "S-00000000000000e0"[2]

                Switch 4 "S-00000000000000d0" # "far"
                [1] "S-00000000000000e0"[3]
                """.formatted(ODD_NAME));
        // So that nothing but a report or a command can start a sweep.
        madrigal.configure("org.madrigal.monitor.cfg", "intervalSeconds = 3600\ntimeoutSeconds = 10\n");
        madrigal.configure("org.madrigal.prometheus.cfg", "hcas = true\n");
        madrigal.startWithHttp(ibsim.portUri() + "?node=watcher&agents=on", "sim:" + odd);
        real = " -C '" + ibsim.portUri() + "?node=watcher&agents=on'";
        embedded = " -C 'sim:" + odd + "'";
        madrigal.output("fabric:sweep" + real, "fabric:sweep" + embedded);
        prometheus = new Prometheus(madrigal.url("/metrics"), RULES);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable started : Arrays.asList(prometheus, madrigal, openSm, ibsim)) {
            if (started != null) {
                started.close();
            }
        }
    }

    @Test
    void promtoolAcceptsTheMetricsAndTheRules() {
        String metrics = Http.get(madrigal.url("/metrics")).body();

        assertThat(metrics).contains("infiniband_hca_uplink_info{", "madrigal_agent_handled_total{agent=\"pma\"}");
        Prometheus.promtool(metrics, "check", "metrics").successfulOutput();
        assertThat(Prometheus.promtool("", "check", "rules", RULES.toString()).successfulOutput())
                .contains("SUCCESS");
    }

    @Test
    void ibsimsClaimToSupportEveryWidthAndSpeedIsNoFinding() {
        assertThat(madrigal.output("fabric:health" + real))
                .contains("5 nodes, 10 ports")
                .doesNotContain("low-");
    }

    @Test
    void valuesSetInIbsimArriveExactly() {
        ibsim.console("PerformanceSet \"leaf\"[3] PortCounters.PortRcvSwitchRelayErrors=54321");
        ibsim.console("PerformanceSet \"host\"[1] PortCounters.VL15Dropped=77");
        ibsim.console("PerformanceSet \"leaf\"[3] PortCountersExtended.PortRcvData=1234567890123");

        madrigal.output("fabric:sweep" + real);

        String port = "{" + LEAF + ",port=\"3\"}";
        // Each MAD that has crossed the link since has added its own 288 bytes.
        String added = "(infiniband_switch_port_receive_data_bytes_total" + port + " - 4 * 1234567890123)";
        prometheus.awaitSeries("(" + added + " >= 0 < 288 * 100) % 288 == 0");
        prometheus.awaitSeries(
                "infiniband_switch_port_receive_switch_relay_errors_total{" + LEAF + ",port=\"3\"} == 54321");
        prometheus.awaitSeries("infiniband_hca_port_vl15_dropped_total{guid=\"0x0000000000000301\",port=\"1\"} == 77");
    }

    @Test
    void aPulledCableIsReportedByTheSaAndStartsItsAlertUntilItIsBack() {
        String alert = "ALERTS{alertname=\"InfinibandFault\",link=\"host\",kind=\"link-down\"}";
        prometheus.awaitSeries("madrigal_port_latency_seconds{class=\"SA\",subnet=~\"ibsim.*\"}");

        ibsim.console("Unlink \"leaf\"[3]");

        JsonNode labels = prometheus.awaitSeries(alert);
        assertThat(Stream.of("name", "port", "peer_name", "peer_port")
                        .map(label -> labels.path(label).asText()))
                .containsExactly("leaf", "3", "host", "1");
        prometheus.awaitSeries("infiniband_switch_port_state{" + LEAF + ",port=\"3\"} == 0");
        assertThat(madrigal.output("event:display")).contains("org/madrigal/monitor/finding/RAISED");

        ibsim.console("ReLink \"leaf\"[3]");

        prometheus.awaitSeries("infiniband_hca_up{guid=\"0x0000000000000301\"} == 1 and on () absent(" + alert + ")");
        assertThat(madrigal.output("fabric:events" + real))
                .containsPattern("(?s)raised +\\| link-down.*cleared +\\| link-down");
    }

    @Test
    void aRefusedJarFiresItsAlertUntilItIsRemoved() throws IOException {
        String alert = "ALERTS{alertname=\"MadrigalJarRefused\",alertstate=\"firing\"}";

        Path jar = madrigal.deploy(Files.writeString(madrigal.folder().resolve("half"), "PK"), "half.jar");

        JsonNode labels = prometheus.awaitSeries(alert);
        assertThat(labels.path("source").asText()).isEqualTo(jar.toString());
        assertThat(labels.path("cause").asText()).contains("not a whole jar");
        Files.delete(jar);
        prometheus.awaitSeries("absent(" + alert + ")");
    }

    @Test
    void anOddNameStaysTextInLabelsTheConsoleAndJson() throws IOException {
        madrigal.output("sim:link plain 1 --width 1x", "fabric:sweep" + embedded);

        assertThat(prometheus
                        .awaitSeries("infiniband_switch_info{guid=~\".*e0\"}")
                        .path("switch")
                        .asText())
                .isEqualTo(ODD_NAME);
        assertThat(prometheus
                        .awaitSeries("madrigal_finding{peer_name=\"plain\"}")
                        .path("name")
                        .asText())
                .isEqualTo(ODD_NAME);
        for (String command : List.of("fabric:health", "fabric:events", "fabric:top")) {
            assertThat(madrigal.output(command + embedded)).contains(ODD_NAME);
            assertThat(new ObjectMapper()
                            .readTree(madrigal.output(command + " --json" + embedded))
                            .findValuesAsText("name"))
                    .contains(ODD_NAME);
        }
    }

    @Test
    void theDashboardAsksOnlyForMetricsThatExist() throws IOException {
        List<String> queries = new ObjectMapper()
                .readTree(SHARE.resolve("grafana/madrigal-fabric.json").toFile())
                .findValuesAsText("expr");
        madrigal.output(
                "sim:link plain 1 --width 1x",
                "fabric:sweep" + embedded,
                "fabric:mute --kind low-width --for 1h --reason test" + embedded,
                "sim:link far 1 down",
                "sim:ber 0xe0 2 --raw 1e-7",
                "fabric:sweep" + embedded);

        assertThat(queries).isNotEmpty();
        for (String query : queries) {
            Pattern.compile("(infiniband|madrigal)_\\w+")
                    .matcher(query)
                    .results()
                    .forEach(name -> prometheus.awaitSeries(name.group()));
            prometheus.query(query.replace("$__rate_interval", "1m").replace("$switch", ".*"));
        }
        madrigal.output("sim:link far 1 up", "fabric:sweep" + embedded);
    }
}
