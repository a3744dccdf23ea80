package org.madrigal.testsupport;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's topologies and captures, which tests read and the project does not hold. */
public final class SharedFolder {
    private static final String PROPERTY = "madrigal.shared";

    private SharedFolder() {}

    /** A file such as {@code topologies/lab-15.topo}. Skips the calling test where the file is absent. */
    public static Path file(String name) {
        String folder = System.getProperty(PROPERTY);
        assumeTrue(folder != null, "-D" + PROPERTY + "=FOLDER is not set, as Maven would set it");
        Path file = Path.of(folder, name).normalize();
        assumeTrue(Files.exists(file), file + " is absent; -D" + PROPERTY + "=FOLDER names another folder");
        return file;
    }
}
