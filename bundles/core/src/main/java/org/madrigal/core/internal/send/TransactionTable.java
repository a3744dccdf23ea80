package org.madrigal.core.internal.send;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;

/**
 * The outstanding sends of a device, by the sequence numbers in their transaction IDs. A number's low bits are its index
 * in an array, and a number whose index is taken is skipped. Unlike a map, that allocates nothing for a send.
 */
final class TransactionTable {
    private static final int FIRST_SIZE = 256;

    private final Cancellations cancellations;
    private @Nullable RetryingSend[] sends = new RetryingSend[FIRST_SIZE];
    private int size;
    private int last;

    TransactionTable(EventLoop clock) {
        cancellations = new Cancellations(clock);
        // Peers remember the IDs of an earlier run, so each run starts somewhere else.
        last = new SplittableRandom(clock.nanoTime()).nextInt();
    }

    /** Returns the send's {@link RetryingSend#sequence}. Zero is left out, since it reads as "no ID". */
    int add(RetryingSend send) {
        if (++size > sends.length / 2) {
            grow();
        }
        do {
            last++;
        } while (last == 0 || sends[indexOf(last)] != null);
        sends[indexOf(last)] = send;
        return last;
    }

    @Nullable
    RetryingSend get(int sequence) {
        RetryingSend send = sends[indexOf(sequence)];
        return send != null && send.sequence() == sequence ? send : null;
    }

    /** Oldest first. */
    List<RetryingSend> all() {
        return Arrays.stream(sends)
                .flatMap(Stream::ofNullable)
                .sorted(Comparator.comparingInt(send -> send.sequence() - last))
                .toList();
    }

    void remove(int sequence) {
        if (get(sequence) != null) {
            sends[indexOf(sequence)] = null;
            size--;
        }
    }

    /** Removes the send, and keeps a late response to it from everybody. */
    void revoke(int sequence) {
        remove(sequence);
        cancellations.remember(sequence);
    }

    boolean mayBeRevoked(int sequence) {
        return cancellations.mayHold(sequence);
    }

    /** Numbers that differ in their low bits still do with one bit more. */
    private void grow() {
        List<RetryingSend> present = all();
        sends = new RetryingSend[2 * sends.length];
        present.forEach(send -> sends[indexOf(send.sequence())] = send);
    }

    private int indexOf(int sequence) {
        return sequence & (sends.length - 1);
    }
}
