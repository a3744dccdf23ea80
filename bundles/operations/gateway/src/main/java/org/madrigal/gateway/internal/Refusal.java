package org.madrigal.gateway.internal;

import org.madrigal.wire.Printable;

/** A call fails, and the connection carries on. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final Errno errno;

    Refusal(Errno errno, String why) {
        super(why, null, false, false);
        this.errno = errno;
    }

    /** The cause, as one line that is safe in a log or a terminal. */
    String why() {
        return Printable.of(String.valueOf(getMessage()));
    }
}
