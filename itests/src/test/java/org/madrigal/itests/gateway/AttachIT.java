package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The command itself. */
class AttachIT {
    private static final Path DISTRIBUTION = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly");

    private final Madrigal madrigal = Madrigal.shared(Attached.FAT_TREE);
    private final Attached attached = Attached.to(madrigal);

    @Test
    void theProgramHasItsArgumentsStreamsAndStatus() {
        var program = new Child(
                attached.command("sh", "-c", "read line; echo \"$line $1\"; echo oh >&2; exit 7", "sh", "stop --node"));
        program.type("typed\n");

        assertThat(program.finish()).isEqualTo(new Outcome(7, "typed stop --node\n", "oh\n"));
    }

    @Test
    void aSignalReachesTheProgram() {
        var program =
                new Child(attached.command("sh", "-c", "trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done"));
        program.awaitOutput("ready");

        program.handle().destroy();

        assertThat(program.finish().status()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attach                          | attach needs a program
            attach --node                   | --node needs a value
            attach --nod3 x -- true         | unknown option --nod3
            attach --node nobody -- true    | no node with the name or GUID 'nobody'
            attach --port sim:other -- true | the instance has no port sim:other
            attach -- no-such-program       | cannot run no-such-program
            --port sim: attach              | attach must come before its options
            """)
    void aMistakeIsOneLineThatNamesIt(String line, String cause) {
        assertThat(madrigal.run(line.split(" ")).failureLine())
                .startsWith("madrigal: ")
                .contains(cause);
    }

    @Test
    void withNoInstanceItSaysHowToStartOne() {
        try (Madrigal stopped = Madrigal.inNewHome()) {
            assertThat(stopped.run("attach", "--", "true").failureLine()).endsWith("use madrigal start");
        }
    }

    @Test
    void withNoCompilerTheBuildCarriesOnAndAttachSaysHowToCatchUp() throws IOException {
        Path copy = Folders.scratch("a distribution");
        Path gateway = Files.createDirectories(copy.resolve("lib/gateway"));
        Path launcher = Files.createDirectories(copy.resolve("bin")).resolve("madrigal");
        Files.copy(DISTRIBUTION.resolve("bin/madrigal"), launcher);
        try (Stream<Path> files = Files.list(DISTRIBUTION.resolve("lib/gateway"))) {
            for (Path source : files.filter(Files::isRegularFile).toList()) {
                Files.copy(source, gateway.resolve(source.getFileName()));
            }
        }
        var build = new ProcessBuilder(gateway.resolve("build").toString(), "--if-possible").directory(copy.toFile());
        ProcessBuilder ibstat = attached.command("ibstat", "-l");
        ibstat.command().set(0, launcher.toString());

        build.environment().put("CC", "no-such-compiler");
        Child.run(build).successfulOutput();
        assertThat(Child.run(ibstat).failureLine()).endsWith("install a C compiler, and run " + gateway + "/build");

        build.environment().put("CC", "cc -Werror");
        Child.run(build).successfulOutput();
        assertThat(Child.run(ibstat).successfulOutput()).isEqualTo("sim0\n");
    }

    @Test
    void aHomeMayBeLongerThanASocketsAddress() throws IOException {
        Path home = Files.createSymbolicLink(Folders.scratch("home").resolve("long-".repeat(40)), madrigal.home());
        ProcessBuilder ibstat = attached.command("ibstat", "-l");
        ibstat.environment().put("MADRIGAL_HOME", home.toString());

        assertThat(Child.run(ibstat).successfulOutput()).isEqualTo("sim0\n");
    }

    @Test
    void restartingTheGatewayEndsItsProgramsAndTakesNewOnes() {
        var server = new Child(attached.command("ibping", "-S"));
        server.awaitThat("registering", () -> madrigal.output("mad:agents").contains("ibping["));

        madrigal.output("bundle:restart org.madrigal.gateway");

        assertThat(server.finish().err()).contains("madrigal: the gateway closed the connection");
        assertThat(madrigal.output("mad:agents")).doesNotContain("ibping[");
        assertThat(attached.output("smpquery nodedesc 2")).contains("host-00002");
    }
}
