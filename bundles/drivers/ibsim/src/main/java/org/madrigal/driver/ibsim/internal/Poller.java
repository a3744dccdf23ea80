package org.madrigal.driver.ibsim.internal;

import static org.madrigal.driver.ibsim.internal.LibC.C;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Waits for sockets, or for another thread's call. */
final class Poller implements AutoCloseable {
    private static final int POLLFD_SIZE = 8;
    private static final int EVENTS = 4;
    private static final int RETURNED_EVENTS = 6;
    private static final short POLLIN = 1;
    private static final short POLLOUT = 4;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    // Three pollfds (the eventfd and two sockets), a timespec, and room to read the eventfd into.
    private static final int WATCHED = 3;
    private static final int TIMEOUT = WATCHED * POLLFD_SIZE;
    private static final int SCRATCH = TIMEOUT + 2 * Long.BYTES;

    private final ByteBuffer memory = Native.allocate(SCRATCH + Long.BYTES);
    private final long address = Native.address(memory);
    private final int wakeup;

    Poller() throws IOException {
        wakeup = Native.check(C.eventfd(0, LibC.NON_BLOCKING), "eventfd");
    }

    /** Returns when either socket can be read, or with {@code forRoom} when the first can be written. */
    void await(UnixSocket first, boolean forRoom, UnixSocket second, long nanos) throws IOException {
        watch(0, wakeup, POLLIN);
        watch(1, first.fd(), forRoom ? POLLIN | POLLOUT : POLLIN);
        watch(2, second.fd(), POLLIN);
        memory.putLong(TIMEOUT, Math.max(0, nanos) / NANOS_PER_SECOND)
                .putLong(TIMEOUT + Long.BYTES, Math.max(0, nanos) % NANOS_PER_SECOND);
        int ready = C.ppoll(address, WATCHED, address + TIMEOUT, 0);
        if (ready < 0 && Native.errno() == LibC.EINTR) {
            return;
        }
        if (Native.check(ready, "poll") > 0 && memory.getShort(RETURNED_EVENTS) != 0) {
            C.eventfd_read(wakeup, address + SCRATCH);
        }
    }

    private void watch(int index, int fd, short events) {
        memory.putInt(index * POLLFD_SIZE, fd).putShort(index * POLLFD_SIZE + EVENTS, events);
    }

    void wake() {
        C.eventfd_write(wakeup, 1);
    }

    @Override
    public void close() {
        C.close(wakeup);
    }
}
