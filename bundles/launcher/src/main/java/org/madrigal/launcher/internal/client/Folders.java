package org.madrigal.launcher.internal.client;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

final class Folders {
    private Folders() {}

    static void createPrivate(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).map(folder::relativize).toList();
        }
    }

    /** Makes a folder unless there is one, or a link to one, which some JDKs' createDirectories refuses. */
    static void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** Replaces a file in one step, so that a crash, a power cut or a full disk leaves the old content or the new. */
    static void write(Path file, byte[] content) throws IOException {
        Path partial = Path.of(file + ".partial");
        create(Objects.requireNonNull(file.getParent()));
        try {
            Files.write(partial, content, CREATE, TRUNCATE_EXISTING, WRITE, DSYNC);
        } catch (FileSystemException named) {
            throw named;
        } catch (IOException unnamed) {
            Files.deleteIfExists(partial);
            throw new IOException(file + ": " + unnamed.getMessage(), unnamed);
        }
        Files.move(partial, file, ATOMIC_MOVE);
    }

    /** Deletes a folder, if there is one, without following links. */
    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
