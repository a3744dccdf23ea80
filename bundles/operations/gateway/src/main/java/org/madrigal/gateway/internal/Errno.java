package org.madrigal.gateway.internal;

/** Linux's error numbers. */
enum Errno {
    EIO(5),
    EAGAIN(11),
    ENOMEM(12),
    EACCES(13),
    ENODEV(19),
    EINVAL(22),
    EMFILE(24),
    EPROTO(71),
    EPROTONOSUPPORT(93),
    EOPNOTSUPP(95),
    ETIMEDOUT(110);

    final int code;

    Errno(int code) {
        this.code = code;
    }
}
