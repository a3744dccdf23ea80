package org.madrigal.api.status;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.QpLimits;
import org.osgi.annotation.versioning.ProviderType;

/** A configured port. */
@ProviderType
public interface PortReport {
    String uri();

    State state();

    /** Why it is not open, or what is wrong with its settings. */
    Optional<String> problem();

    boolean simulated();

    /** How often its device has been opened since it was configured. */
    int opens();

    /** Empty unless it is open. */
    Optional<LocalPort> local();

    /** How many ports the device has: one, or those of a whole embedded fabric. */
    int attachedPorts();

    List<QueueReport> queuePairs();

    /** The published port's counters. */
    Traffic traffic();

    /** The sum over the other ports of an embedded fabric. */
    Traffic otherPorts();

    /** Where a port is in its life. */
    enum State {
        OPENING,
        OPEN,
        /** Its device or driver is away. It comes back by itself. */
        DOWN,
        /** It cannot be opened as it is configured. */
        FAILED
    }

    /** One queue pair of the published port. */
    @ProviderType
    interface QueueReport {
        int number();

        QpLimits limits();

        /** Sends that the driver holds. */
        int posted();

        /** Sends that wait for room in the send queue. */
        int deferred();

        /** Packets on the receive list. */
        int received();
    }
}
