package org.madrigal.monitor;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * Something that is wrong with the fabric. It lasts as long as the fault. No two of a snapshot have the same kind and
 * the same near end.
 *
 * @param near the port that shows the fault; for a fault of a whole node, one of its ports
 * @param far the other end of its cable, if it has one
 * @param detail one line that adds to the kind and the ends, and can hold text from the fabric
 * @param since when it was raised
 */
public record Finding(Kind kind, End near, Optional<End> far, String detail, Instant since) {
    public Severity severity() {
        return kind.severity;
    }

    /** One line with the kind, both ends and the detail. */
    @Override
    public String toString() {
        return kind + ": " + near + far.map(end -> " to " + end).orElse("") + ": " + detail;
    }

    /** In rising order. */
    public enum Severity {
        WARNING,
        CRITICAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Later releases may add some. */
    public enum Kind {
        LINK_DOWN(Severity.CRITICAL),
        LINK_FLAPPING(Severity.CRITICAL),
        /** Narrower than both ends support. */
        LOW_WIDTH(Severity.WARNING),
        /** Slower than both ends support. */
        LOW_SPEED(Severity.WARNING),
        RISING_ERRORS(Severity.WARNING),
        CONGESTION(Severity.WARNING),
        SATURATED_COUNTER(Severity.WARNING),
        SILENT_NODE(Severity.CRITICAL),
        DUPLICATE_GUID(Severity.CRITICAL),
        DUPLICATE_LID(Severity.CRITICAL),
        /** A cable is missing from the fabric, missing from the plan, or leads elsewhere. */
        PLAN_MISMATCH(Severity.WARNING);

        private final Severity severity;

        Kind(Severity severity) {
            this.severity = severity;
        }

        public Severity severity() {
            return severity;
        }

        /** As in the console, JSON and metrics, such as {@code link-down}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
