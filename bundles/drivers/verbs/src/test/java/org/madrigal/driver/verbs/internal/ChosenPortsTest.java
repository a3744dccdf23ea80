package org.madrigal.driver.verbs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.driver.verbs.internal.host.ChosenPorts;
import org.madrigal.driver.verbs.internal.host.SelectedPort;

class ChosenPortsTest {
    private static final String DOWN = "1: DOWN";
    private static final String SM_DISABLED = "0xa751ec48";

    private Path root;
    private Path file;
    private FakeSysfs host;

    @BeforeEach
    void emptyHost(@TempDir Path folder) {
        root = folder;
        file = folder.resolve("data/chosen-ports");
        host = new FakeSysfs(folder.resolve("sys"));
    }

    /** Each call is that of a new instance. */
    private SelectedPort afterRestart(String path) throws IOException {
        return new ChosenPorts(file).select(path, host.sysfs());
    }

    @Test
    void aPortThatIsDownAtARestartIsStillTheChosenOne() throws IOException {
        host.port("mlx4_0/1", 1).port("mlx4_0/2", 2);
        assertThat(afterRestart("").gsi()).hasToString("mlx4_0/1");
        assertThat(afterRestart("mlx4_0").gsi()).hasToString("mlx4_0/1");

        host.set("mlx4_0/1", "state", DOWN);

        assertThat(afterRestart("").gsi()).hasToString("mlx4_0/1");
        assertThat(afterRestart("mlx4_0").gsi()).hasToString("mlx4_0/1");
        assertThat(afterRestart("mlx4_0/2").gsi()).hasToString("mlx4_0/2");
    }

    @Test
    void anotherAdapterUnderTheOldNameIsNotTakenUntilTheFileIsDeleted() throws IOException {
        host.port("mlx5_0/1", 1);
        var running = new ChosenPorts(file);
        running.select("", host.sysfs());

        host.port("mlx5_0/1", 2);

        assertThatThrownBy(() -> running.select("", host.sysfs()))
                .hasMessageContainingAll("0x0002c90300000001 (then mlx5_0/1)", "delete " + file);
        Files.delete(file);
        assertThat(running.select("", host.sysfs()).gsi()).hasToString("mlx5_0/1");
        assertThat(file).content().contains("0x0002c90300000002");
    }

    @Test
    void aPortThatWasTakenOnlyBecauseNoneWasActiveIsNotKept() throws IOException {
        host.port("mlx4_0/1", 1).port("mlx4_0/2", 2);
        host.set("mlx4_0/1", "state", DOWN).set("mlx4_0/2", "state", DOWN);
        assertThat(afterRestart("mlx4_0").gsi()).hasToString("mlx4_0/1");

        host.set("mlx4_0/2", "state", "4: ACTIVE");

        assertThat(afterRestart("mlx4_0").gsi()).hasToString("mlx4_0/2");
    }

    @Test
    void aPlaneIsKeptOnceTheSmiDeviceIsThere() throws IOException {
        host.port("mlx5_0/1", 7).set("mlx5_0/1", "cap_mask", SM_DISABLED);
        SelectedPort alone = afterRestart("");
        assertThat(alone.hasGainedSmiDevice(host.sysfs())).isFalse();

        host.port("smi0/1", 7).port("smi0/2", 7);
        assertThat(alone.hasGainedSmiDevice(host.sysfs())).isTrue();
        assertThat(afterRestart("").smi()).hasToString("smi0/1");

        host.set("smi0/1", "state", DOWN);
        assertThat(afterRestart("").smi()).hasToString("smi0/1");
    }

    @Test
    void aFileOfVersion1IsRead() throws IOException {
        Files.createDirectories(file.getParent());
        Files.copy(Path.of("src/test/resources/chosen-ports-1"), file);
        host.port("mlx4_0/1", 1).port("mlx4_0/2", 2).port("smi3/1", 7).port("smi3/2", 7);
        host.port("mlx5_3/1", 7).set("mlx5_3/1", "cap_mask", SM_DISABLED);

        assertThat(afterRestart("").gsi()).hasToString("mlx5_3/1");
        assertThat(afterRestart("").smi()).hasToString("smi3/2");
        assertThat(afterRestart("mlx4_0").gsi()).hasToString("mlx4_0/2");
    }

    @ParameterizedTest
    @CsvSource({"version 2, use a newer release", "'', use a newer release", "version 1|verbs: 0x12, line 2"})
    void aNewerOrDamagedFileIsLeftAloneAndStopsOnlyThePortsThatNeedIt(String lines, String message) throws IOException {
        host.port("mlx5_0/1", 1);
        Files.createDirectories(file.getParent());
        String content = lines.replace('|', '\n');
        Files.writeString(file, content);

        assertThatThrownBy(() -> afterRestart("")).hasMessageContainingAll(file.toString(), message);
        assertThat(afterRestart("mlx5_0/1").gsi()).hasToString("mlx5_0/1");
        assertThat(file).content().isEqualTo(content);
    }

    @Test
    void aChoiceThatCannotBeWrittenHoldsUntilTheRestart() throws IOException {
        host.port("mlx5_0/1", 1).port("mlx5_1/1", 2);
        var running =
                new ChosenPorts(Files.createFile(root.resolve("no-folder")).resolve("chosen-ports"));
        running.select("", host.sysfs());

        host.set("mlx5_0/1", "state", DOWN);

        assertThat(running.select("", host.sysfs()).gsi()).hasToString("mlx5_0/1");
    }
}
