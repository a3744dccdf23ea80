package org.madrigal.driver.ibsim.internal;

import static org.madrigal.driver.jnr.internal.LibC.C;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.jnr.internal.Native;

/** A non-blocking datagram socket in the abstract namespace. */
final class UnixSocket implements AutoCloseable {
    private static final short AF_UNIX = 1;
    private static final int SOCK_DGRAM = 2;
    private static final int MSG_NOSIGNAL = 0x4000;

    private final int fd;

    UnixSocket() throws IOException {
        fd = Native.check(C.socket(AF_UNIX, SOCK_DGRAM | LibC.NON_BLOCKING, 0), "socket");
    }

    int fd() {
        return fd;
    }

    void bind(String name) throws IOException {
        byte[] address = address(name);
        Native.check(C.bind(fd, address, address.length), "bind to " + name);
    }

    /** Returns false if no socket is bound to that name. */
    boolean connect(String name) throws IOException {
        byte[] address = address(name);
        int result = C.connect(fd, address, address.length);
        return (result == 0 || Native.errno() != LibC.ECONNREFUSED) && Native.check(result, "connect to " + name) == 0;
    }

    /** Sends as many of the first {@code count} as there is room for, and says how many. */
    int send(Batch batch, int count) throws IOException {
        return moved(C.sendmmsg(fd, batch.address(), count, MSG_NOSIGNAL), "send");
    }

    /** Receives the waiting datagrams, and returns their number. */
    int receive(Batch batch) throws IOException {
        return moved(C.recvmmsg(fd, batch.address(), batch.capacity(), 0, 0), "receive");
    }

    private static int moved(int result, String call) throws IOException {
        return result < 0 && Native.errno() == LibC.EAGAIN ? 0 : Native.check(result, call);
    }

    /** ibsim counts a closing NUL as part of the name. */
    private static byte[] address(String name) {
        byte[] path = ("\0" + name + "\0").getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(Short.BYTES + path.length)
                .order(ByteOrder.nativeOrder())
                .putShort(AF_UNIX)
                .put(path)
                .array();
    }

    @Override
    public void close() {
        C.close(fd);
    }
}
