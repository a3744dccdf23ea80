package org.madrigal.driver.jnr.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jnr.ffi.Pointer;
import jnr.ffi.Runtime;

/** Memory and error numbers for {@link LibC}. */
public final class Native {
    private static final Runtime RUNTIME = Runtime.getRuntime(LibC.C);

    private Native() {}

    /** Zeroed, in the host's byte order. Keep the buffer for as long as its address is used. */
    public static ByteBuffer allocate(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    public static long address(ByteBuffer direct) {
        return Pointer.wrap(RUNTIME, direct).address();
    }

    public static int errno() {
        return RUNTIME.getLastError();
    }

    public static int check(int result, String call) throws IOException {
        if (result < 0) {
            throw new IOException(call + ": " + LibC.C.strerror(errno()));
        }
        return result;
    }
}
