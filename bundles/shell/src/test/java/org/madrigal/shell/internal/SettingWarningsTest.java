package org.madrigal.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.BAD_SETTING;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.FAILED_BUNDLE;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.UNKNOWN_SETTING;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.monitor.Monitor;

class SettingWarningsTest {
    private static final ProblemSource PROBLEMS = () -> List.of(
            new InstanceProblem(BAD_SETTING, "org.madrigal.port~lab", "port\u001b.cfg", "line 2: backlog must be"),
            new InstanceProblem(UNKNOWN_SETTING, "org.madrigal.monitor", "monitor.cfg", "line 1: unknown key"),
            new InstanceProblem(FAILED_BUNDLE, "org.madrigal.core", "core.jar", "it failed"));

    private final SettingWarnings warnings = new SettingWarnings(new TestConsole(PROBLEMS));

    @Test
    void aCommandWarnsOfTheSettingsOfTheServicesThatItAskedFor() throws InterruptedException {
        assertThat(printed("")).isEmpty();

        warnings.await(Platform.class);
        assertThat(printed("")).hasLineCount(1).contains("line 2: backlog").doesNotContain("\u001b");

        warnings.all(Monitor.class);
        assertThat(printed("")).hasLineCount(2).contains("warning: monitor.cfg: line 1: unknown key");
    }

    @Test
    void theCauseOfAFailureIsNotSaidTwice() {
        warnings.all(Platform.class);

        assertThat(printed("mad:ports: line 2: backlog must be")).isEmpty();
    }

    private String printed(String failure) {
        var err = new ByteArrayOutputStream();
        warnings.print(new PrintStream(err, false, UTF_8), failure);
        return err.toString(UTF_8);
    }
}
