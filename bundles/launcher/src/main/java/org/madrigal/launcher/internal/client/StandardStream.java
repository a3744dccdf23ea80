package org.madrigal.launcher.internal.client;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.madrigal.launcher.internal.control.Failure;

/** The launcher's own output. Unlike {@code System.out}, it notices a full disk and a closed pipe. */
final class StandardStream {
    static final StandardStream OUT = new StandardStream(FileDescriptor.out, "/proc/self/fd/1");
    static final StandardStream ERR = new StandardStream(FileDescriptor.err, "/proc/self/fd/2");

    // From stat(2).
    private static final int S_IFMT = 0xF000;
    private static final int S_IFIFO = 0x1000;
    private static final int S_IFSOCK = 0xC000;

    private final FileOutputStream stream;
    private final String path;

    private StandardStream(FileDescriptor descriptor, String path) {
        stream = new FileOutputStream(descriptor);
        this.path = path;
    }

    /** Returns false if the reader has gone, as head does. */
    boolean write(byte[] bytes) throws Failure {
        try {
            stream.write(bytes);
            return true;
        } catch (IOException e) {
            // The message is in the user's language, so the kind of file has to tell.
            if (isPipe()) {
                return false;
            }
            throw new Failure("cannot write the output: " + e.getMessage());
        }
    }

    private boolean isPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of(path), "unix:mode") & S_IFMT;
            return type == S_IFIFO || type == S_IFSOCK;
        } catch (IOException closed) {
            return false;
        }
    }
}
