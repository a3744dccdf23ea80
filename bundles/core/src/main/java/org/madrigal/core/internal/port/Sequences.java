package org.madrigal.core.internal.port;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives out rising 32-bit numbers, and finds what holds one. A number's low bits are its place in an array, and one
 * whose place is taken is passed over, so nothing is hashed and nothing collides.
 */
final class Sequences {
    private static final int FIRST_SIZE = 256;

    private @Nullable Transaction[] holders = new Transaction[FIRST_SIZE];
    private int[] numbers = new int[FIRST_SIZE];
    private int size;
    private int last;

    Sequences(int start) {
        last = start;
    }

    int add(Transaction holder) {
        if (++size > holders.length / 2) {
            grow();
        }
        do {
            last++;
        } while (holders[place(last)] != null);
        put(last, holder);
        return last;
    }

    @Nullable
    Transaction get(int number) {
        return numbers[place(number)] == number ? holders[place(number)] : null;
    }

    void remove(int number) {
        if (get(number) != null) {
            holders[place(number)] = null;
            size--;
        }
    }

    /** Oldest first. */
    List<Transaction> all() {
        return IntStream.range(0, holders.length)
                .filter(place -> holders[place] != null)
                .boxed()
                .sorted(Comparator.comparingInt(place -> numbers[place] - last))
                .map(place -> Objects.requireNonNull(holders[place]))
                .toList();
    }

    /** Numbers that differ in their low bits still do with one bit more. */
    private void grow() {
        @Nullable Transaction[] oldHolders = holders;
        int[] oldNumbers = numbers;
        holders = new Transaction[2 * oldHolders.length];
        numbers = new int[holders.length];
        for (int place = 0; place < oldHolders.length; place++) {
            Transaction holder = oldHolders[place];
            if (holder != null) {
                put(oldNumbers[place], holder);
            }
        }
    }

    private void put(int number, Transaction holder) {
        holders[place(number)] = holder;
        numbers[place(number)] = number;
    }

    private int place(int number) {
        return number & (holders.length - 1);
    }
}
