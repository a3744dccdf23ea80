package org.madrigal.driver.jnr.internal;

import static org.madrigal.driver.jnr.internal.LibC.C;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Lets one thread wait for some descriptors, or for another thread's call. */
public final class Poller implements AutoCloseable {
    private static final int POLLFD_SIZE = 8;
    private static final int EVENTS = 4;
    private static final int RETURNED_EVENTS = 6;
    private static final short POLLIN = 1;
    private static final short POLLOUT = 4;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    // A timespec, room to read the eventfd into, and the pollfds: the eventfd's and two more.
    private static final int SCRATCH = 2 * Long.BYTES;
    private static final int POLLFDS = SCRATCH + Long.BYTES;
    private static final int WATCHED = 3;

    private final ByteBuffer memory = Native.allocate(POLLFDS + WATCHED * POLLFD_SIZE);
    private final long address = Native.address(memory);
    private final int wakeup;

    public Poller() throws IOException {
        wakeup = Native.check(C.eventfd(0, LibC.NON_BLOCKING), "eventfd");
        set(0, wakeup, POLLIN);
        watch(-1, false, -1);
    }

    /**
     * Sets what ends a wait: either descriptor being readable, or with {@code forRoom} the first being writable. -1
     * stands for no descriptor.
     */
    public void watch(int first, boolean forRoom, int second) {
        set(1, first, forRoom ? POLLIN | POLLOUT : POLLIN);
        set(2, second, POLLIN);
    }

    /** Returns whether the first descriptor is ready. */
    public boolean await(long nanos) throws IOException {
        memory.putLong(0, Math.max(0, nanos) / NANOS_PER_SECOND)
                .putLong(Long.BYTES, Math.max(0, nanos) % NANOS_PER_SECOND);
        int ready = C.ppoll(address + POLLFDS, WATCHED, address, 0);
        if (ready < 0 && Native.errno() == LibC.EINTR) {
            return false;
        }
        if (Native.check(ready, "poll") > 0 && isReady(0)) {
            C.eventfd_read(wakeup, address + SCRATCH);
        }
        return isReady(1);
    }

    /**
     * Waits for a umad descriptor with poll, since ibsim's preload library does not intercept ppoll. That library
     * ignores the other descriptors and may fail spuriously, so there is no result. After a {@link #wake} this never
     * waits again.
     */
    public void awaitUmad(int millis) {
        C.poll(address + POLLFDS, WATCHED, millis);
    }

    public void wake() {
        C.eventfd_write(wakeup, 1);
    }

    private void set(int index, int fd, short events) {
        memory.putInt(POLLFDS + index * POLLFD_SIZE, fd).putShort(POLLFDS + index * POLLFD_SIZE + EVENTS, events);
    }

    private boolean isReady(int index) {
        return memory.getShort(POLLFDS + index * POLLFD_SIZE + RETURNED_EVENTS) != 0;
    }

    @Override
    public void close() {
        C.close(wakeup);
    }
}
