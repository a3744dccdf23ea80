package org.madrigal.rmpp.internal;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** What the transfers of all ports hold, against the limits. Any event loop may call it. */
final class Budget {
    private volatile Limits limits;

    final Pool transfers = new Pool(() -> limits().transfers());
    final Pool memory = new Pool(() -> (long) limits().memoryMiB() << 20);

    /** Requests of which only the first segment has come. They are counted apart, so that a flood starves nobody. */
    final Pool opening = new Pool(() -> limits().transfers());

    /** Finished transfers that are remembered in case their last ACK was lost. */
    final Pool finished = new Pool(() -> limits().transfers());

    Budget(Limits limits) {
        this.limits = limits;
    }

    Limits limits() {
        return limits;
    }

    /** Transfers under way keep what they hold. */
    void limitTo(Limits newLimits) {
        limits = newLimits;
    }

    /** A share for one transfer, which holds nothing yet. */
    Share share() {
        return new Share();
    }

    void checkSize(long bytes) throws Violation {
        int most = limits.messageMiB();
        if (bytes > (long) most << 20) {
            throw exhausted("a message of " + bytes + " bytes is past the limit of " + most + " MiB (maxMessageMiB)");
        }
    }

    private static Violation exhausted(String detail) {
        return new Violation(Fault.NO_RESOURCES, detail);
    }

    /** What one transfer has taken. */
    final class Share {
        private boolean counted;
        private long bytes;

        /** Takes more memory and, the first time, a place among the transfers. */
        void grow(long more) throws Violation {
            if (!counted && !transfers.tryTake(1)) {
                throw exhausted(limits.transfers() + " transfers are under way (maxTransfers)");
            }
            counted = true;
            if (!memory.tryTake(more)) {
                throw exhausted("transfers would hold more than " + limits.memoryMiB() + " MiB (maxMemoryMiB)");
            }
            bytes += more;
        }

        void release() {
            transfers.give(counted ? 1 : 0);
            memory.give(bytes);
            counted = false;
            bytes = 0;
        }
    }

    /** A count with a ceiling. */
    static final class Pool {
        private final AtomicLong used = new AtomicLong();
        private final LongSupplier ceiling;

        private Pool(LongSupplier ceiling) {
            this.ceiling = ceiling;
        }

        boolean tryTake(long amount) {
            long most = ceiling.getAsLong() - amount;
            return used.getAndUpdate(now -> now <= most ? now + amount : now) <= most;
        }

        void overdraw() {
            used.incrementAndGet();
        }

        boolean isTwiceFull() {
            return used.get() > 2 * ceiling.getAsLong();
        }

        void give(long amount) {
            used.addAndGet(-amount);
        }

        long used() {
            return used.get();
        }
    }
}
