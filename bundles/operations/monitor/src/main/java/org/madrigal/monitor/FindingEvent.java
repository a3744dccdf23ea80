package org.madrigal.monitor;

import java.time.Instant;
import java.util.Locale;

/**
 * A finding came or went. Each is also posted to Event Admin, under the topic {@link #TOPIC} followed by
 * {@code /RAISED} or {@code /CLEARED}.
 */
public record FindingEvent(Instant time, Change change, Finding finding) {
    public static final String TOPIC = "org/madrigal/monitor/finding";

    /** The event property that holds this record. */
    public static final String EVENT = "event";

    /** The event property that holds {@link Subnet#uri}. */
    public static final String SUBNET = "subnet";

    /** The event property that holds the kind as text, for filters. */
    public static final String KIND = "kind";

    /** The event property that holds the severity as text, for filters. */
    public static final String SEVERITY = "severity";

    /** What happened to the finding. */
    public enum Change {
        RAISED,
        CLEARED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
