package org.madrigal.monitor;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Something that is wrong with the fabric. It lasts as long as the fault. No two of a snapshot have the same kind and
 * the same near end. Immutable, and {@code toString} gives one line with the kind, both ends and the detail.
 */
@ProviderType
public interface Finding {
    /** The name of its kind, its severity and what to do. A finding that release 0.1 stored has no advice. */
    Rule rule();

    /** {@link Kind#OTHER} unless it is of a built-in kind. */
    Kind kind();

    default Severity severity() {
        return rule().severity();
    }

    /** The port that shows the fault; for a fault of a whole node, one of its ports. */
    End near();

    /** The other end of its cable, if it has one. */
    Optional<End> far();

    /** One line that adds to the kind and the ends, and can hold text from the fabric. */
    String detail();

    /** When it was raised. */
    Instant since();

    /** In rising order. */
    enum Severity {
        WARNING,
        CRITICAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Later releases may add some. */
    enum Kind {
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
        PLAN_MISMATCH(Severity.WARNING),
        /** Any that has no constant here. The finding's {@link Finding#rule} has its name and its true severity. */
        OTHER(Severity.WARNING);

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
