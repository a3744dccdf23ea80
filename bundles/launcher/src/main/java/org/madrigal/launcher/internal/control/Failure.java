package org.madrigal.launcher.internal.control;

/** Ends the launcher with one line on standard error. */
public final class Failure extends Exception {
    public Failure(String message) {
        super(message);
    }

    /** A message as the launcher prints it: on one line, with nothing that a terminal would act on. */
    public static String line(String message) {
        return "madrigal: " + printable(message);
    }

    /** The launcher runs on the JDK alone, and so without the {@code Printable} that the bundles share. */
    public static String printable(String text) {
        return text.replaceAll("\\e\\[[0-9;]*m", "")
                .strip()
                .replaceAll("\\s*\\R\\s*", " ")
                .replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }
}
