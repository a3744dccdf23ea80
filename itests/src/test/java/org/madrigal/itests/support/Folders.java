package org.madrigal.itests.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find their input and leave their output. */
public final class Folders {
    public static final Path CHECKOUT = property("madrigal.root");
    public static final Path TARGET = property("madrigal.target");

    private Folders() {}

    /** A file of the shared folder, such as {@code topologies/lab-15.topo}. Skips the test where it is absent. */
    public static Path shared(String name) {
        Path file = property("madrigal.shared").resolve(name);
        assumeTrue(Files.exists(file), file + " is absent");
        return file;
    }

    /** A new empty folder under target/scratch. It stays after the run, with the logs of what ran in it. */
    public static Path scratch(String name) {
        try {
            return Files.createTempDirectory(Files.createDirectories(TARGET.resolve("scratch")), name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path property(String name) {
        return Path.of(System.getProperty(name)).normalize();
    }
}
