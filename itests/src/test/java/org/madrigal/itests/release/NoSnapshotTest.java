package org.madrigal.itests.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.itests.support.Folders;

/** The archive, the KAR and the Debian package are all packed from the distribution that this reads. */
class NoSnapshotTest {
    /** As Maven and as OSGi spell it. */
    private static final Pattern SNAPSHOT_VERSION = Pattern.compile("\\d[-.]SNAPSHOT");

    @Test
    void nothingThatUsersInstallHasASnapshotVersion() throws IOException {
        assertThat(snapshotsUnder(Folders.CHECKOUT.resolve("karaf-assembly/target/assembly")))
                .isEmpty();
    }

    @Test
    void aJarThatWasBuiltAsASnapshotWouldBeFound(@TempDir Path folder) throws IOException {
        Files.copy(
                Folders.CHECKOUT.resolve("itests/src/test/resources/release-0.1/greeter.jar"),
                folder.resolve("greeter.jar"));

        assertThat(snapshotsUnder(folder)).isNotEmpty().allMatch(place -> place.startsWith("greeter.jar"));
    }

    /** Looks at every file's name and text, and at what jars say of themselves. */
    private static List<String> snapshotsUnder(Path folder) throws IOException {
        List<String> places = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString();
                if (SNAPSHOT_VERSION.matcher(name).find()) {
                    places.add(name);
                } else if (name.endsWith(".jar")) {
                    try (FileSystem jar = FileSystems.newFileSystem(file)) {
                        snapshotsUnder(jar.getPath("META-INF")).stream()
                                .filter(entry -> entry.equals("MANIFEST.MF") || entry.endsWith("/pom.properties"))
                                .forEach(entry -> places.add(name + ": " + entry));
                    }
                } else if (SNAPSHOT_VERSION
                        .matcher(Files.readString(file, ISO_8859_1))
                        .find()) {
                    places.add(name);
                }
            }
        }
        return places;
    }
}
