package org.madrigal.prometheus.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.testkit.subnet.TestSubnet;
import org.madrigal.wire.pm.Counter;

class PortMetricsTest {
    @AutoClose
    final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=2");

    @ParameterizedTest
    @CsvSource({"false, 10", "true, 1"})
    void countersThatAreZeroAreLeftOutOnlyIfAsked(boolean omitZeros, int series) throws IOException {
        FabricControl control = subnet.fabric().control();
        control.setCounter(control.find("leaf-01-01"), 1, Counter.SYMBOL_ERRORS, 3);
        var text = new ByteArrayOutputStream();

        new PortMetrics(Role.SWITCH, List.of(subnet.sweep()), new Families(text)).write(Instant.now(), omitZeros);

        List<String> lines = text.toString(StandardCharsets.UTF_8).lines().toList();
        assertThat(lines)
                .filteredOn(line -> line.startsWith("infiniband_switch_port_symbol_error_total"))
                .hasSize(series)
                .anyMatch(line -> line.endsWith(" 3.0"));
        assertThat(lines)
                .filteredOn(line -> line.startsWith("infiniband_switch_port_state"))
                .hasSize(10);
    }
}
