package org.madrigal.runtime.internal.log;

import java.io.IOException;
import org.madrigal.api.MadException;
import org.madrigal.wire.Printable;

/** Turns a failure into text. */
public final class Causes {
    private Causes() {}

    /** What went wrong, in one line that is safe for a log or a terminal. */
    public static String describe(Throwable cause) {
        String message = cause.getMessage();
        boolean explainsItself = cause instanceof IOException
                || cause instanceof IllegalArgumentException
                || cause instanceof MadException;
        return Printable.of(message != null && explainsItself ? message : cause.toString());
    }
}
