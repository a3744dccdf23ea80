package org.madrigal.driver.ibsim.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.madrigal.driver.jnr.internal.Native;

/** Native buffers for datagrams of one size, laid out for sendmmsg and recvmmsg. */
final class Batch {
    private static final int MMSGHDR_SIZE = 64;
    private static final int MSG_IOV = 16;
    private static final int MSG_IOVLEN = 24;
    private static final int MSG_LEN = 56;
    private static final int IOVEC_SIZE = 16;

    private final ByteBuffer memory;
    private final long address;
    private final ByteBuffer[] datagrams;

    Batch(int capacity, int size) {
        memory = Native.allocate(capacity * (MMSGHDR_SIZE + IOVEC_SIZE + size));
        address = Native.address(memory);
        datagrams = new ByteBuffer[capacity];
        for (int i = 0; i < capacity; i++) {
            int header = i * MMSGHDR_SIZE;
            int vector = capacity * MMSGHDR_SIZE + i * IOVEC_SIZE;
            int data = capacity * (MMSGHDR_SIZE + IOVEC_SIZE) + i * size;
            memory.putLong(header + MSG_IOV, address + vector).putLong(header + MSG_IOVLEN, 1);
            memory.putLong(vector, address + data).putLong(vector + Long.BYTES, size);
            datagrams[i] = memory.slice(data, size);
        }
    }

    int capacity() {
        return datagrams.length;
    }

    long address() {
        return address;
    }

    /** The whole buffer of one datagram, big-endian. */
    ByteBuffer datagram(int index) {
        return datagrams[index].clear().order(ByteOrder.BIG_ENDIAN);
    }

    /** Whether the datagram received at this index has the full size. */
    boolean isWhole(int index) {
        return memory.getInt(index * MMSGHDR_SIZE + MSG_LEN) == datagrams[index].capacity();
    }
}
