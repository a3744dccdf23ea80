package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Payload;

/** ibsim's control socket. Its messages are in the host's byte order: magic, slot, type, length and 64 bytes of data. */
final class Control {
    static final int ERROR = 0;
    static final int CONNECT = 1;
    static final int DISCONNECT = 2;
    static final int GET_PORT_INFO = 8;
    static final int GET_P_KEYS = 10;

    static final int DATA_SIZE = 64;

    private static final int MAGIC = 0xdeadbeef;
    private static final int TYPE = 8;
    private static final int DATA = 16;

    private final UnixSocket socket;
    private final Batch message = new Batch(1, DATA + DATA_SIZE);
    private int outstanding;

    Control(UnixSocket socket) {
        this.socket = socket;
    }

    /** Drops the message if ibsim's socket is full. */
    void send(int slot, int type, byte[] data) throws IOException {
        message.datagram(0)
                .order(ByteOrder.nativeOrder())
                .putInt(MAGIC)
                .putInt(slot)
                .putInt(type)
                .putInt(DATA_SIZE)
                .put(Arrays.copyOf(data, DATA_SIZE));
        outstanding += socket.send(message, 1);
    }

    @Nullable
    Reply receive() throws IOException {
        if (outstanding == 0 || socket.receive(message) == 0) {
            return null;
        }
        outstanding--;
        ByteBuffer reply = message.datagram(0).order(ByteOrder.nativeOrder());
        byte[] data = new byte[DATA_SIZE];
        reply.get(DATA, data);
        return new Reply(reply.getInt(TYPE), Payload.wrap(data));
    }

    record Reply(int type, Payload data) {
        ByteBuffer buffer() {
            return ByteBuffer.wrap(data.toByteArray());
        }
    }
}
