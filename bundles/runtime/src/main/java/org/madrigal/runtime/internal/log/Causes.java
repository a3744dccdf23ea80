package org.madrigal.runtime.internal.log;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.madrigal.api.MadException;
import org.madrigal.wire.Printable;

/** Turns a failure into text. */
public final class Causes {
    private Causes() {}

    /** What went wrong, in one line that is safe for a log or a terminal. */
    public static String describe(Throwable cause) {
        if (cause instanceof FileSystemException file && file.getReason() == null) {
            return Printable.of(file.getMessage() + ": " + reason(file));
        }
        String message = cause.getMessage();
        boolean explainsItself = cause instanceof IOException
                || cause instanceof IllegalArgumentException
                || cause instanceof MadException;
        return Printable.of(message != null && explainsItself ? message : cause.toString());
    }

    /** The JDK gives only the path for these, and leaves the rest to the exception's class. */
    private static String reason(FileSystemException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return failure instanceof FileAlreadyExistsException
                ? "the file exists"
                : failure.getClass().getSimpleName();
    }
}
