package org.madrigal.gateway.internal;

import org.madrigal.wire.Printable;

/** Fails one call with an errno. The connection stays open. */
final class ErrnoException extends Exception {
    private static final long serialVersionUID = 1;

    final Errno errno;

    ErrnoException(Errno errno, String why) {
        super(why, null, false, false);
        this.errno = errno;
    }

    /** The cause, as one line that is safe in a log or a terminal. */
    String why() {
        return Printable.of(String.valueOf(getMessage()));
    }
}
