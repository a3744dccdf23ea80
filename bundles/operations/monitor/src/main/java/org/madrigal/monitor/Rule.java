package org.madrigal.monitor;

import java.util.Objects;
import java.util.regex.Pattern;
import org.madrigal.wire.Printable;

/**
 * What all findings of one {@link Check} have in common.
 *
 * @param kind as in the console, JSON and metrics: up to 64 lower-case letters, digits and hyphens, such as {@code link-down}
 * @param advice what to do about it, in one line of up to 200 characters
 */
public record Rule(String kind, Finding.Severity severity, String advice) {
    private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final int LONGEST_ADVICE = 200;

    /** Refuses a kind or advice of another form. */
    public Rule {
        Objects.requireNonNull(severity, "a rule needs a severity");
        if (!KIND.matcher(kind).matches()) {
            throw new IllegalArgumentException(
                    "a kind is up to 64 lower-case letters, digits and hyphens, such as link-down, not '" + kind + "'");
        }
        if (advice.length() > LONGEST_ADVICE || !Printable.of(advice).equals(advice)) {
            throw new IllegalArgumentException(
                    "the advice for " + kind + " must be one line of up to " + LONGEST_ADVICE + " characters");
        }
    }
}
