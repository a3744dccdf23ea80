package org.madrigal.launcher.internal.control;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tests a semicolon separates the arguments of exec. */
class ExecLinesTest {
    private static final Set<String> COMMANDS = Set.of("ibstat", "perfquery", "smpquery", "feature:install");

    @ParameterizedTest
    @CsvSource({
        "perfquery;7;1, perfquery 7 1",
        "perfquery;-x, perfquery -x",
        "perfquery;leaf-01, perfquery leaf-01",
        "smpquery;nodeinfo;0x7, smpquery nodeinfo 0x7",
        "perfquery;node01 HCA-1;1, perfquery \"node01 HCA-1\" 1",
        "perfquery 7;1, perfquery 7 1"
    })
    void aStrayArgumentIsRefusedWithTheRightSpelling(String arguments, String line) {
        assertThatThrownBy(() -> check(arguments))
                .hasMessageContaining("madrigal exec '" + line + "'")
                .hasMessageEndingWith("madrigal " + line);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ibstat;perfquery", "ibstat;perfquery 7 1", "ibstat;x = 1", "feature:install ssh;ibstat;sshd"})
    void linesThatMayBeCommandsPass(String arguments) {
        assertThatCode(() -> check(arguments)).doesNotThrowAnyException();
    }

    @Test
    void theRefusalRepeatsNoKey() {
        assertThatThrownBy(() -> check("smpquery;-y;0x5ec2e7;nodeinfo"))
                .hasMessageContaining("smpquery ARG...")
                .hasMessageNotContaining("5ec2e7");
    }

    private static void check(String arguments) throws Failure {
        ExecLines.refuseStrayArguments(List.of(arguments.split(";")), COMMANDS::contains);
    }
}
