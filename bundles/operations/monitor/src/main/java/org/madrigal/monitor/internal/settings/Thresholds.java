package org.madrigal.monitor.internal.settings;

import java.time.Duration;

/**
 * From where on a count is a finding.
 *
 * @param congestion in ticks of PortXmitWait a second
 * @param inactive how long a link may wait for the subnet manager
 */
public record Thresholds(Count errors, Count flaps, double congestion, Duration inactive, double lossPercent) {
    /** A number of events within a time window. */
    public record Count(int count, Duration window) {
        /** Whether a port has been watched for long enough to tell that its count is below this one. */
        public boolean isCoveredBy(Duration watched) {
            return watched.compareTo(window) >= 0;
        }

        public String describe(long found, String what) {
            return found + " " + what + " in " + window.toSeconds() + " s";
        }
    }
}
