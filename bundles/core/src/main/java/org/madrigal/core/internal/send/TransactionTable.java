package org.madrigal.core.internal.send;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;

/** The outstanding sends of a device, by the sequence numbers in their transaction IDs. */
final class TransactionTable<T> {
    private final Map<Integer, T> bySequence = new LinkedHashMap<>();
    private final Cancellations cancellations;
    private int last;

    TransactionTable(EventLoop clock) {
        cancellations = new Cancellations(clock);
        // Peers remember the IDs of an earlier run, so each run starts somewhere else.
        last = new SplittableRandom(clock.nanoTime()).nextInt();
    }

    /** Gives the send a sequence number that no other has. Zero is left out, since it reads as "no ID". */
    int add(T send) {
        do {
            last++;
        } while (last == 0 || bySequence.putIfAbsent(last, send) != null);
        return last;
    }

    @Nullable
    T get(int sequence) {
        return bySequence.get(sequence);
    }

    Collection<T> all() {
        return bySequence.values();
    }

    void remove(int sequence) {
        bySequence.remove(sequence);
    }

    /** Removes the send, and keeps a late response to it from everybody. */
    void revoke(int sequence) {
        remove(sequence);
        cancellations.remember(sequence);
    }

    boolean mayBeRevoked(int sequence) {
        return cancellations.mayHold(sequence);
    }
}
