package org.madrigal.agent.sa.internal;

import org.madrigal.wire.Status;

/** Ends a request with a bad status. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    Refusal(Status status) {
        super(null, null, false, false);
        code = status.code();
    }

    static void unless(boolean condition, Status status) {
        if (!condition) {
            throw new Refusal(status);
        }
    }

    Status status() {
        return new Status(code);
    }
}
