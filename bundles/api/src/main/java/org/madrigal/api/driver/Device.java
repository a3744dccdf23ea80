package org.madrigal.api.driver;

import java.io.IOException;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** What one URI opened: a real port, or all ports of a simulated fabric. It has an event loop to itself. */
@ConsumerType
public interface Device extends AutoCloseable {
    boolean isSimulated();

    /**
     * Moves what is ready, without blocking: no more packets for a queue pair than its receive depth.
     *
     * @return whether there was anything to do
     * @throws IOException if the device is lost; the core fails what is outstanding with this cause, closes the device
     *     and opens it again when it can
     */
    boolean poll() throws IOException;

    /** How the idle loop waits for this device. Without one it waits for timers and tasks alone. */
    default Optional<Waiter> waiter() {
        return Optional.empty();
    }

    /** Releases everything. Sends that the driver still holds need not be completed: the core flushes them. */
    @Override
    void close();

    /** Lets the event loop block in the driver's own poll(2), so that no packet changes threads. */
    @ConsumerType
    interface Waiter {
        /** Returns when {@link Device#poll} has work, after a {@link #wake}, or after this long. It may return early. */
        void await(long nanos) throws IOException;

        /** Ends the current wait, or else the next. Called from any thread, but never during or after the close. */
        void wake();
    }
}
