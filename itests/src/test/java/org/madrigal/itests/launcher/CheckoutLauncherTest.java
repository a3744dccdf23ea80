package org.madrigal.itests.launcher;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** When {@code ./madrigal} builds, in a checkout with a few empty sources and a script in Maven's place. */
class CheckoutLauncherTest {
    private static final String SOURCE = "bundles/core/src/main/java/Core.java";
    private static final String BUILD_ID = "karaf-assembly/target/assembly/lib/build-id";
    private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));

    private final Path folder = Folders.scratch("checkout");
    private final Path checkout = folder.resolve("a checkout");
    private final Path built = folder.resolve("built");

    @BeforeEach
    void makeABuiltCheckout() throws IOException {
        for (String name : List.of("madrigal", "karaf-assembly/src/main/resources/bin/find-java")) {
            Files.copy(Folders.CHECKOUT.resolve(name), place(checkout.resolve(name)), COPY_ATTRIBUTES);
        }
        for (String name : List.of("pom.xml", SOURCE, "features/pom.xml", "native-fragments/pom.xml", BUILD_ID)) {
            edit(name);
        }
        script(checkout.resolve("karaf-assembly/target/assembly/bin/madrigal"), "printf '[%s]' \"$@\"");
        script(folder.resolve("path/mvn"), "touch ../built " + BUILD_ID);
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, LONG_AGO);
            }
        }
    }

    @Test
    void aFreshDistributionGetsTheArgumentsAsTheyAre() {
        assertThat(run("exec", "perfquery 1 1", "").successfulOutput()).isEqualTo("[exec][perfquery 1 1][]");
        assertThat(built).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SOURCE,
                "pom.xml",
                "bundles/core/bnd.bnd",
                "features/src/main/feature/features.xml",
                "native-fragments/gateway/src/main/c/new.c"
            })
    void aChangedSourceIsBuiltOnce(String source) throws IOException {
        edit(source);

        assertThat(run("start").successfulOutput()).isEqualTo("[start]");
        assertThat(Files.deleteIfExists(built)).isTrue();
        run("start").successfulOutput();
        assertThat(built).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {SOURCE, BUILD_ID})
    void aDeletedFileCallsForABuild(String name) throws IOException {
        Files.delete(checkout.resolve(name));

        run("start").successfulOutput();

        assertThat(built).exists();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"README.md", "bundles/core/src/test/A.java", "bundles/core/target/pom.xml", "itests/pom.xml"})
    void whatIsNotInTheDistributionCallsForNone(String name) throws IOException {
        edit(name);

        run("start").successfulOutput();

        assertThat(built).doesNotExist();
    }

    @Test
    void brokenSourcesRunNothingOldButCanStillStopAnInstance() throws IOException {
        edit(SOURCE);
        script(folder.resolve("path/mvn"), "echo 'cannot find symbol'; exit 1");
        Path log = checkout.toRealPath().resolve("target/build.log");

        Outcome start = run("start");

        assertThat(start.failureLine()).contains("the build failed", log.toString());
        assertThat(start.out()).isEmpty();
        assertThat(log).content().contains("cannot find symbol");
        assertThat(run("stop").successfulOutput()).isEqualTo("[stop]");
    }

    private Outcome run(String... arguments) {
        ProcessBuilder call = new ProcessBuilder(checkout.resolve("madrigal").toString()).directory(folder.toFile());
        call.command().addAll(List.of(arguments));
        call.environment().put("PATH", folder.resolve("path") + ":" + System.getenv("PATH"));
        call.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return Child.run(call);
    }

    private void edit(String name) throws IOException {
        Files.writeString(place(checkout.resolve(name)), "");
    }

    private static void script(Path file, String line) throws IOException {
        Files.writeString(place(file), "#!/bin/sh\n" + line + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static Path place(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return file;
    }
}
