package org.madrigal.driver.verbs.internal.abi;

import com.kenai.jffi.MemoryIO;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.madrigal.wire.Gid;

/** Zeroed native memory. It is freed by {@link #close} and never by the collector, since a device may still use it. */
public final class Memory implements AutoCloseable {
    private static final MemoryIO IO = MemoryIO.getInstance();

    private final long address;
    private final ByteBuffer bytes;

    public Memory(int size) {
        address = IO.allocateMemory(size, true);
        if (address == 0) {
            throw new OutOfMemoryError("no " + size + " bytes of native memory");
        }
        bytes = IO.newDirectByteBuffer(address, size).order(ByteOrder.nativeOrder());
    }

    /** A zeroed struct on the heap, for a call that is rare enough to copy it. */
    public static ByteBuffer struct(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    public static long pointerAt(long address) {
        return IO.getAddress(address);
    }

    public static int intAt(long address) {
        return IO.getInt(address);
    }

    /** Reads a GID, which is big-endian, from a buffer in the host's order. */
    public static Gid gid(ByteBuffer struct, int offset) {
        return new Gid(
                Long.reverseBytes(struct.getLong(offset)), Long.reverseBytes(struct.getLong(offset + Long.BYTES)));
    }

    public static byte[] bytesOf(Gid gid) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(gid.prefix())
                .putLong(gid.interfaceId())
                .array();
    }

    public long address() {
        return address;
    }

    /** In the host's byte order. */
    public ByteBuffer bytes() {
        return bytes;
    }

    @Override
    public void close() {
        IO.freeMemory(address);
    }
}
