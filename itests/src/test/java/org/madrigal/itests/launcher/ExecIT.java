package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

class ExecIT {
    private final Madrigal madrigal = Madrigal.shared();

    @Test
    void standardOutputHoldsTheCommandsOutputAloneAndUncoloured() {
        assertThat(madrigal.exec("echo one", "log:log two", "echo three | grep hre"))
                .isEqualTo(new Outcome(0, "one\nthree\n", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "no-such-command > no-such-command",
                "cat no-such-file > no-such-file",
                "bundle:id 1 2 > Too many arguments",
                "bundle:list --no-such-option > --no-such-option",
                "no-such-command | grep x > no-such-command",
                "echo \"open > not closed"
            })
    void theFirstFailureEndsItWithOneLine(String line, String cause) {
        Outcome outcome = madrigal.exec("echo before", line, "echo after");

        assertThat(outcome.failureLine()).contains(cause);
        assertThat(outcome.out()).isEqualTo("before\n");
    }

    @Test
    void theHomesPathMayBeTooLongForASocket() throws IOException {
        Path home = Files.createSymbolicLink(madrigal.folder().resolve("long".repeat(30)), madrigal.home());
        ProcessBuilder call = madrigal.command("exec", "echo reached");
        call.environment().put("MADRIGAL_HOME", home.toString());

        assertThat(Child.run(call).successfulOutput()).isEqualTo("reached\n");
    }

    @Test
    void pathsAreRelativeToTheCallersFolderInAnyLocale() throws IOException {
        Files.writeString(madrigal.folder().resolve("notes.txt"), "Zürich\n");
        ProcessBuilder call = madrigal.command("exec", "cat notes.txt", "echo copy > copy.txt");
        call.environment().put("LC_ALL", "C");

        assertThat(Child.run(call).successfulOutput()).isEqualTo("Zürich\n");
        assertThat(madrigal.folder().resolve("copy.txt")).hasContent("copy");
    }

    @Test
    void outputComesAsItIsWrittenAndEndingTheLauncherStopsTheCommand() {
        try (Child call = new Child(madrigal.command("exec", "echo first", "sleep 3600"))) {
            call.awaitOutput("first");
            call.awaitThat("sleeping", () -> threads().contains("Posix.sleep"));

            call.handle().destroy();

            assertThat(call.finish().status()).isNotZero();
        }
        await().atMost(Child.PATIENCE).until(() -> !threads().contains("Posix.sleep"));
    }

    @Test
    void aClosedPipeStopsTheCommandQuietly() {
        ProcessBuilder call = madrigal.command("exec", "while { %(1 == 1) } { echo again }");
        call.command().addAll(0, List.of("sh", "-c", "\"$@\" | head -n 1", "sh"));

        assertThat(Child.run(call)).isEqualTo(new Outcome(0, "again\n", ""));
        await().atMost(Child.PATIENCE).until(() -> !threads().contains("Procedural.doWhile"));
    }

    @Test
    void aLineThatIsQuotedInAFailureLosesItsKey() {
        assertThat(madrigal.exec("ibqueryerrors -y 0x5ec2e7 -G leaf-03-02").failureLine())
                .contains("ibqueryerrors -y *** -G");
    }

    @Test
    void onlyTheOwnerCanReachTheSocket() throws IOException {
        Path folder = madrigal.home().resolve("data/control");

        assertThat(folder.resolve("socket")).exists();
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aSecondStartIsRefused() {
        assertThat(madrigal.run("start").failureLine()).contains("already running");
        assertThat(madrigal.output("echo unharmed")).isEqualTo("unharmed\n");
    }

    private String threads() {
        return madrigal.output("shell:threads");
    }
}
