package org.madrigal.itests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Prometheus;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** Runs the shipped rules in promtool, on a clock of its own, over what a broken fabric's instance really exports. */
class AlertRulesIT {
    private static final Path RULES =
            Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/share/prometheus/madrigal-rules.yml");

    @Test
    void causesFireAfterTheirWaitAndEffectsAndMutedFindingsNever() throws IOException {
        String metrics;
        try (Madrigal madrigal = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=4")) {
            madrigal.output("fabric:sweep");
            try (Stream<Path> subnets = Files.list(madrigal.home().resolve("data/monitor"))) {
                Files.createDirectory(subnets.findFirst().orElseThrow().resolve("totals.new"));
            }
            madrigal.output(
                    "sim:link leaf-03-02 3 down",
                    "sim:link leaf-03-02 4 down",
                    "sim:link host-00002 1 down",
                    "sim:link core-004 2 down",
                    "sim:link host-00003 1 down",
                    "fabric:sweep",
                    "fabric:mute host-00003 --for 1h --reason repair");
            metrics = Http.get(madrigal.url("/metrics")).body();
        }
        assertThat(metrics)
                .containsPattern("infiniband_exporter_collect_errors\\{.*} 1.0")
                .containsPattern("madrigal_finding_affected_hosts\\{.*name=\"leaf-03-02\".*} 2.0");

        String series = metrics.lines()
                .filter(line -> line.matches("(madrigal_finding|madrigal_state|infiniband_exporter_collect_errors).*"))
                .map(line -> line.replaceFirst("(.*) (\\S+)$", "{series: '$1', values: '$2+0x40'}"))
                .collect(Collectors.joining(", "));
        Path test = Files.writeString(Folders.scratch("rules").resolve("test.yml"), """
                rule_files: ['%s']
                evaluation_interval: 15s
                tests:
                  - interval: 15s
                    input_series: [%s]
                    promql_expr_test:
                      - expr: &firing 'count by (alertname, kind, link) (ALERTS{alertstate="firing"})'
                        eval_time: 45s
                        exp_samples: [&leaf {labels: '{alertname="InfinibandFault", kind="unreachable"}', value: 1}]
                      - expr: *firing
                        eval_time: 2m
                        exp_samples:
                          - *leaf
                          - &trunk {labels: '{alertname="InfinibandFault", kind="link-down", link="switch"}', value: 1}
                          - &disk {labels: '{alertname="MadrigalStateUnsaved"}', value: 1}
                      - expr: *firing
                        eval_time: 9m
                        exp_samples:
                          - *leaf
                          - *trunk
                          - *disk
                          - {labels: '{alertname="InfinibandFault", kind="link-down", link="host"}', value: 1}
                """.formatted(RULES, series));
        assertThat(Prometheus.promtool("", "test", "rules", test.toString()).successfulOutput())
                .contains("SUCCESS");
    }

    @Test
    void aSwitchThatAnswersSweepsButNotForItsHardwareFires() throws IOException {
        String metrics;
        try (Madrigal madrigal = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=4")) {
            madrigal.output(
                    "fabric:sweep",
                    "sim:vskey leaf-01-01 --vs_key 1",
                    "sim:fault --loss 100 --node core-001",
                    "fabric:sweep");
            metrics = Http.get(madrigal.url("/metrics")).body();
        }
        String series = metrics.lines()
                .filter(line -> line.matches("infiniband_switch_(up|hardware_up|uptime_seconds)\\{.*"))
                .map(line -> line.replaceFirst("(.*) (\\S+)$", "{series: '$1', values: '$2+0x30'}"))
                .collect(Collectors.joining(", "));
        Path test = Files.writeString(Folders.scratch("rules").resolve("test.yml"), """
                rule_files: ['%s']
                tests:
                  - interval: 1m
                    input_series: [%s, {series: 'infiniband_switch_uptime_seconds{guid="new"}', values: '0+60x30'}]
                    promql_expr_test:
                      - expr: &firing 'count by (alertname, guid) (ALERTS{alertstate="firing"})'
                        eval_time: 10m
                        exp_samples: [{labels: '{alertname="InfinibandSwitchRestarted", guid="new"}', value: 1}]
                      - expr: *firing
                        eval_time: 25m
                        exp_samples: [{labels: '{alertname="InfinibandHardwareUnread", guid="0x0200000000000030"}', value: 1}]
                """.formatted(RULES, series));

        assertThat(Prometheus.promtool("", "test", "rules", test.toString()).successfulOutput())
                .contains("SUCCESS");
    }
}
