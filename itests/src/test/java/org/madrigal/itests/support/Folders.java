package org.madrigal.itests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.madrigal.testsupport.SharedFolder;

/** Where tests find their input and leave their output. */
public final class Folders {
    public static final Path CHECKOUT = property("madrigal.root");
    public static final Path TARGET = property("madrigal.target");

    private Folders() {}

    /** A file of the shared folder, such as {@code topologies/lab-15.topo}. Skips the test where it is absent. */
    public static Path shared(String name) {
        return SharedFolder.file(name);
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
