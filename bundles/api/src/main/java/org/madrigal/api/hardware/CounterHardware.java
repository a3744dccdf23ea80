package org.madrigal.api.hardware;

import java.util.List;
import org.madrigal.wire.pm.Counter;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The counters behind a port that has no performance agent of its own. Each is one register of 64 bits, which the agent
 * also shows in the narrow fields of PortCounters.
 */
@ConsumerType
public interface CounterHardware {
    /** The first port that can be read: 0 on a switch, else the port's own number. */
    int firstPort();

    /** The last port of a switch, else the port's own number. */
    int lastPort();

    /** Unsigned, in the unit of the wire, and it stops at its maximum. 0 for a counter that is not kept. */
    long read(int port, Counter counter);

    /** Reads several counters of a port, into a new array in the order given. Override it to read them in one step. */
    default long[] read(int port, List<Counter> counters) {
        return counters.stream().mapToLong(counter -> read(port, counter)).toArray();
    }

    /** Makes it count on from 0. */
    void clear(int port, Counter counter);

    /** Whether the counter exists. Asked only of those that a performance agent may lack. */
    default boolean keeps(Counter counter) {
        return true;
    }
}
