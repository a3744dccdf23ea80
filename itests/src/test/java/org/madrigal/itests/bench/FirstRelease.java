package org.madrigal.itests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.itests.sdk.Maven;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** Release 0.1, built from the checkout's history. It is kept in target/ for the next run. */
final class FirstRelease {
    private static final String COMMIT = "ddda443";
    private static final Path SOURCES = Folders.TARGET.resolve("release-" + COMMIT);
    private static final Path DISTRIBUTION = SOURCES.resolve("karaf-assembly/target/assembly");

    private FirstRelease() {}

    /** A new home with nothing running in it, and a user's JVM options. */
    static Madrigal inNewHome() throws IOException {
        if (!Files.exists(DISTRIBUTION.resolve("lib/build-id"))) {
            build();
        }
        return new Madrigal(List.of(DISTRIBUTION.resolve("bin/madrigal").toString()), Folders.scratch("release"))
                .withJvmOptions();
    }

    private static void build() throws IOException {
        String tar = Files.createDirectories(SOURCES).resolve("sources.tar").toString();
        run("git", "-C", Folders.CHECKOUT.toString(), "archive", "--output", tar, COMMIT);
        run("tar", "xf", tar);
        Maven.runOnUsersRepository(
                SOURCES, "-Dquick", "-DskipTests", "--projects", "karaf-assembly", "--also-make", "package");
    }

    private static void run(String... command) {
        Child.run(new ProcessBuilder(command).directory(SOURCES.toFile())).successfulOutput();
    }
}
