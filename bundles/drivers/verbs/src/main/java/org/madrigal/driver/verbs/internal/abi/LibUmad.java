package org.madrigal.driver.verbs.internal.abi;

import java.io.IOException;
import java.nio.ByteBuffer;

/** libibumad. A failure is a negative error number, except that {@link #umad_register2} returns a positive one. */
public interface LibUmad {
    static LibUmad load() throws IOException {
        return Libraries.load(LibUmad.class, "libibumad.so.3", "libibumad3 (Debian, Ubuntu) or libibumad (RHEL)");
    }

    int umad_open_port(String device, int port);

    int umad_close_port(int fd);

    int umad_register2(int fd, byte[] attributes, int[] agent);

    /**
     * The message is a buffer and not an address: jnr-ffi 2.3 on x86-64 corrupts the sixth of six primitive arguments.
     */
    int umad_send(int fd, int agent, ByteBuffer message, int length, int timeoutMillis, int retries);

    int umad_recv(int fd, long message, long lengthAddress, int timeoutMillis);
}
