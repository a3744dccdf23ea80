package org.madrigal.settings.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
    private static final Set<String> PIDS = Set.of("org.madrigal.monitor", "org.madrigal.port", "org.madrigal.keys");

    @TempDir
    Path etc;

    @ParameterizedTest
    @CsvSource({
        "org.madrigal.moniter.cfg, org.madrigal.monitor.cfg",
        "org.madrigal.monitor.cfg.txt, org.madrigal.monitor.cfg",
        "org.madrigal.monitor.conf, org.madrigal.monitor.cfg",
        "monitor.cfg, org.madrigal.monitor.cfg",
        "org.madrigal.ports-lab.cfg, org.madrigal.port-lab.cfg"
    })
    void aFileThatNothingReadsIsGivenTheNearestKnownName(String name, String meant) {
        assertThat(FileNames.check(etc.resolve(name), PIDS).orElseThrow().text())
                .endsWith(" " + meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org.madrigal.port-lab.cfg",
                "org.madrigal.monitor.cfg.new",
                "org.madrigal.example.Greeter.cfg",
                "com.example.agent.cfg",
                "keys.properties",
                "users.properties"
            })
    void otherFilesAreLeftAlone(String name) {
        assertThat(FileNames.check(etc.resolve(name), PIDS)).isEmpty();
    }
}
