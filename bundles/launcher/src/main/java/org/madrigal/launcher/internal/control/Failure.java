package org.madrigal.launcher.internal.control;

import org.madrigal.wire.Printable;

/** Ends the launcher with one line on standard error. */
public final class Failure extends Exception {
    public Failure(String message) {
        super(message);
    }

    /** A message as the launcher prints it: on one line, with nothing that a terminal would act on. */
    public static String line(String message) {
        return "madrigal: " + printable(message);
    }

    /** The text without its colours, with its lines joined, and made {@link Printable}. */
    public static String printable(String text) {
        return Printable.of(text.replaceAll("\\e\\[[0-9;]*m", "").strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
