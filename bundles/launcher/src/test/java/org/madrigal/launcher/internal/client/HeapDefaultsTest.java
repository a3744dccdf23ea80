package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapDefaultsTest {
    @Test
    void optionsAboutOtherThingsLeaveThem() {
        assertThat(HeapDefaults.of(Map.of(
                        "JAVA_OPTS",
                        "-Xss1m -Dadmin=ana@example.org -XX:+HeapDumpOnOutOfMemoryError -XX:+UseGCOverheadLimit")))
                .contains("-XX:+UseSerialGC");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx2g",
                "-Da=b -Xms1g",
                "-XX:+UseZGC",
                "-XX:-UseSerialGC",
                "-XX:MaxRAMPercentage=50",
                "-XX:MaxHeapFreeRatio=10",
                "-XX:MaxGCPauseMillis=50",
                "-Da=b @options"
            })
    void aUserWhoChoosesACollectorOrASizeGetsNone(String options) {
        assertThat(HeapDefaults.of(Map.of("JAVA_OPTS", options))).isEmpty();
        assertThat(HeapDefaults.of(Map.of("JAVA_TOOL_OPTIONS", options))).isEmpty();
    }
}
