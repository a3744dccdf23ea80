package org.madrigal.api.internal.problem;

import java.util.Locale;

/**
 * Something that an operator should mend. Its text may come from a file or a bundle, so whoever shows it escapes it.
 *
 * @param subject what it is about: a configuration's PID, or a bundle's symbolic name where that is known
 * @param source the path of the file to mend, or a bundle's location
 * @param cause one line, which names the key if it is about a setting
 */
public record InstanceProblem(Kind kind, String subject, String source, String cause) {
    /** The kinds, whose labels are used in JSON and metrics. */
    public enum Kind {
        BAD_SETTING,
        UNKNOWN_SETTING,
        /** It works, but leaves the instance open to others. */
        UNSAFE_SETTING,
        FAILED_BUNDLE,
        REFUSED_JAR;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
