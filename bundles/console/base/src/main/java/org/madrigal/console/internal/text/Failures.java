package org.madrigal.console.internal.text;

import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.madrigal.api.MadException;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever a command threw into one line. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    /** For the end of a message about an SMP that nothing answered. */
    public static final String KEY_HINT = "; a missing or wrong M_Key would explain that too";

    public static String describe(Throwable failure) {
        boolean wrapper = failure instanceof ExecutionException
                || failure instanceof CompletionException
                || failure instanceof UncheckedIOException;
        Throwable cause = failure.getCause();
        return wrapper && cause != null ? describe(cause) : Printable.of(explain(failure));
    }

    private static String explain(Throwable failure) {
        if (failure instanceof FileSystemException) {
            return Causes.describe(failure);
        }
        if (failure instanceof MadException e && e.reason() == MadException.Reason.TIMED_OUT) {
            return e.getMessage() + (e.request().mad().madClass().isSmp() ? KEY_HINT : "");
        }
        if (failure instanceof CancellationException) {
            return "cancelled";
        }
        String message = failure.getMessage();
        if (message != null && !isBug(failure)) {
            return message;
        }
        LOG.error("A command failed unexpectedly", failure);
        return failure + "; log:exception-display has the details";
    }

    private static boolean isBug(Throwable failure) {
        return failure instanceof NullPointerException
                || failure instanceof ClassCastException
                || failure instanceof IndexOutOfBoundsException
                || failure instanceof Error;
    }
}
