package org.madrigal.api.internal.sweep;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The monitor's service for {@code madrigal status}. */
@FunctionalInterface
public interface SweepSource {
    /** One for each watched port. Any thread may ask, and the answer must not block. */
    List<LastSweep> lastSweeps();

    /**
     * The sweeps of one port.
     *
     * @param ended when the last sweep that succeeded ended
     * @param problem why the last attempt failed
     * @param warnings what else is wrong, such as state that cannot be saved
     */
    record LastSweep(String uri, Optional<Instant> ended, Optional<String> problem, List<String> warnings) {}
}
