package org.madrigal.settings.internal;

/**
 * Tells whether one of Karaf's {@code config:} commands is the caller. Config Admin does not say who calls it, but it
 * runs plugins and synchronous listeners on the caller's thread.
 */
final class ConfigCommands {
    /** Every command that opens or deletes a configuration's file goes through this class, and so does Karaf's MBean. */
    private static final String REPOSITORY = "org.apache.karaf.config.core.impl.ConfigRepositoryImpl";

    private ConfigCommands() {}

    static boolean isCaller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(REPOSITORY)));
    }
}
