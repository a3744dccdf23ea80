package org.madrigal.monitor;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.osgi.annotation.versioning.ProviderType;

/** A linked port in a {@link Snapshot}. Data counters are in bytes here, not in the words of the wire. */
@ProviderType
public interface PortStatus {
    /** Its place in the topology, with its node, peer, width and speed. */
    Port port();

    State state();

    /** When its counters were last read, which is before the snapshot's sweep if it did not answer that. */
    Optional<Instant> sampled();

    /** Whether its counters were read in the snapshot's own sweep. */
    boolean isCurrent();

    /**
     * The first reading plus all growth since, whatever cleared the counter meanwhile. It is unsigned, and stops at the
     * maximum of 64 bits. Empty if the port does not keep the counter or has never answered.
     */
    OptionalLong total(Counter counter);

    /** The total, rounded to a double. For a data counter it goes on to 2 to the power of 66 bytes. */
    OptionalDouble amount(Counter counter);

    /** Growth per second between the last two samples. Empty unless the later one is from this sweep. */
    OptionalDouble rate(Counter counter);

    /** Whether the counter has stopped at its maximum, so that its total and rate are lower bounds. */
    boolean saturated(Counter counter);

    /** The sum of the rates of the counters that count errors and drops: all but traffic and PortXmitWait. */
    OptionalDouble errorRate();

    /** The bytes a second that the link can carry each way, after encoding; 0 if that is not known. */
    double capacity();

    /** The share of the capacity that the busier direction used, from 0 to 1. */
    OptionalDouble load();

    /** Later releases may add some. */
    enum State {
        /** The link is up and the port answered. */
        ACTIVE,
        /** The link is up, but no subnet manager has made it active. */
        INACTIVE,
        /** The link is down. */
        DOWN,
        /** The link is up, but the port's counters could not be read. */
        SILENT,
        /** Neither end of the link can be reached, so it may be up or down. */
        UNSEEN
    }
}
