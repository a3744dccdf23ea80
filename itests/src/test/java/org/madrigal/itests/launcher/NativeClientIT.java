package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The client in C, beside the one in Java that a build with no compiler has alone. */
class NativeClientIT {
    private static final Path DISTRIBUTION = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly");
    private static Path javaOnly;

    private final Madrigal madrigal = Madrigal.shared();

    @BeforeAll
    static void copyTheLauncherWithoutIt() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/cc")), "There is no C compiler");
        Path copy = Folders.scratch("no compiler");
        Child.run(new ProcessBuilder("cp", "-R", DISTRIBUTION.resolve("bin").toString(), ".").directory(copy.toFile()))
                .successfulOutput();
        Files.createSymbolicLink(
                Files.createDirectory(copy.resolve("lib")).resolve("launcher"), DISTRIBUTION.resolve("lib/launcher"));
        javaOnly = copy.resolve("bin/madrigal");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exec 'smpquery nodedesc 4' 'echo warning >&2'",
                "echo Zürich '' 'a  b'",
                "exec 'echo before' no-such-command 'echo after'",
                "exec perfquery 7 1",
                "exec 'x = 7'",
                "saquery NodeRecord | cksum",
                "exec 'while { %(1 == 1) } { echo again }' | head -n 1",
                "ibswitches > /dev/full"
            })
    void itDoesWhatTheJavaClientDoesWithNoJava(String words) {
        ProcessBuilder call = shell(DISTRIBUTION.resolve("bin/madrigal"), words);
        call.environment().put("JAVA_HOME", "/no/such/jdk");

        assertThat(Child.run(call)).isEqualTo(Child.run(shell(javaOnly, words)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"help", "exec", "exec --help", "exec ibstat --http-port=0", "'ibstat -l'", "''", "ibstat <&-"})
    void itLeavesTheRestToTheJavaClient(String words) {
        ProcessBuilder call = shell(DISTRIBUTION.resolve("bin/madrigal"), words);
        call.environment().put("JAVA_HOME", "/no/such/jdk");

        assertThat(Child.run(call).failureLine()).contains("found no java");
    }

    @Test
    void theLauncherAndTheDiagsWorkThroughLinks() throws IOException {
        Path links = Folders.scratch("links");
        Path launcher = Files.createSymbolicLink(links.resolve("launcher"), DISTRIBUTION.resolve("bin/madrigal"));
        Path tool = Files.createSymbolicLink(links.resolve("tool"), DISTRIBUTION.resolve("bin/diags/ibstat"));
        Path bin = Files.createSymbolicLink(links.resolve("bin"), DISTRIBUTION.resolve("bin"));

        assertThat(List.of(shell(launcher, "ibstat -l"), shell(tool, "-l"), shell(bin.resolve("diags/ibstat"), "-l")))
                .map(Child::run)
                .containsOnly(new Outcome(0, "sim0\n", ""));
    }

    /** The status is the launcher's, even in a pipe. The words are in a file, which no locale of this JVM garbles. */
    private ProcessBuilder shell(Path launcher, String words) {
        try {
            Path script = Files.writeString(Files.createTempFile(madrigal.folder(), "call", ".sh"), "\"$1\" " + words);
            ProcessBuilder call =
                    madrigal.command().command("bash", "-o", "pipefail", script.toString(), launcher.toString());
            call.environment().put("LC_ALL", "C.UTF-8");
            return call;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
