package org.madrigal.driver.jnr.internal;

import jnr.ffi.LibraryLoader;

/** The system calls that Java lacks. Pointers are addresses, which is jnr-ffi's fastest way: 64-bit Linux only. */
public interface LibC {
    /** Bound as a C program's calls are, so that a preloaded library such as ibsim's sees them. */
    LibC C = LibraryLoader.create(LibC.class).searchDefault().failImmediately().load();

    int EINTR = 4;
    int EAGAIN = 11;
    int ECONNREFUSED = 111;

    /** O_NONBLOCK and O_CLOEXEC, as socket and eventfd take them. */
    int NON_BLOCKING = 0x800 | 0x80000;

    int socket(int domain, int type, int protocol);

    int bind(int fd, byte[] address, int length);

    int connect(int fd, byte[] address, int length);

    int sendmmsg(int fd, long messages, int count, int flags);

    int recvmmsg(int fd, long messages, int count, int flags, long timeout);

    int ppoll(long fds, long count, long timeout, long signalMask);

    int eventfd(int value, int flags);

    int eventfd_write(int fd, long value);

    int eventfd_read(int fd, long valueAddress);

    int poll(long fds, long count, int millis);

    int open(String path, int flags, Object... mode);

    long read(int fd, byte[] buffer, long count);

    int fcntl(int fd, int command, Object... argument);

    int close(int fd);

    String strerror(int errno);
}
