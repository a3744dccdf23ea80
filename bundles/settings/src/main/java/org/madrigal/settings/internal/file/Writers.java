package org.madrigal.settings.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds who has a file open for writing, as fuser does. Linux shows other users' processes to root alone. */
final class Writers {
    private Writers() {}

    static Optional<Long> of(Path file) throws IOException {
        Path real = file.toRealPath();
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> writes(pid, real))
                .findFirst();
    }

    private static boolean writes(long pid, Path file) {
        try (DirectoryStream<Path> writing =
                Files.newDirectoryStream(Path.of("/proc/" + pid + "/fd"), descriptor -> writes(descriptor, file))) {
            return writing.iterator().hasNext();
        } catch (IOException | DirectoryIteratorException endedOrHidden) {
            return false;
        }
    }

    /** The permissions of a descriptor's link are the mode in which it was opened: see proc(5). */
    private static boolean writes(Path descriptor, Path file) {
        try {
            return Files.readSymbolicLink(descriptor).equals(file)
                    && Files.getPosixFilePermissions(descriptor, NOFOLLOW_LINKS).contains(OWNER_WRITE);
        } catch (IOException closed) {
            return false;
        }
    }
}
