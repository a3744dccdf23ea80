package org.madrigal.api.internal.hardware;

import org.madrigal.wire.pm.Counter;

/**
 * Further registers that count what a port's counter does, and are cleared apart from it. A fabric whose packets all have
 * one service level and one virtual lane shows them as its counters by level and by lane.
 */
public interface TrafficCopies {
    /** What the counter has counted since the copy of this name was cleared. It is unsigned. */
    long read(int port, Counter counter, String copy);

    void clear(int port, Counter counter, String copy);
}
