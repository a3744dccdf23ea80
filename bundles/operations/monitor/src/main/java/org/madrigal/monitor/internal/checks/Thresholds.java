package org.madrigal.monitor.internal.checks;

import java.time.Duration;

/**
 * From where on a count is a finding.
 *
 * @param congestion in ticks of PortXmitWait a second
 */
public record Thresholds(Count errors, Count flaps, double congestion) {
    /** A number of events within a time window. */
    public record Count(int count, Duration window) {
        String describe(long found, String what) {
            return found + " " + what + " in " + window.toSeconds() + " s";
        }
    }
}
