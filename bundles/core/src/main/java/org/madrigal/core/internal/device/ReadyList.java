package org.madrigal.core.internal.device;

import java.util.ArrayDeque;
import java.util.Deque;
import org.madrigal.api.Received;

/** The queue pairs of a device that have packets to handle or to send. They take turns, so that none starves. */
public final class ReadyList {
    private final Deque<Qp> ready = new ArrayDeque<>();

    /** Takes each packet off a receive list. */
    public interface Receiver {
        void receive(Qp qp, Received packet);
    }

    /** Gives turns until no queue pair wants one, and says whether any did. */
    public boolean drain(Receiver receiver) {
        boolean worked = false;
        for (Qp qp = ready.poll(); qp != null; qp = ready.poll()) {
            qp.takeTurn(receiver);
            worked = true;
        }
        return worked;
    }

    void add(Qp qp) {
        ready.add(qp);
    }
}
