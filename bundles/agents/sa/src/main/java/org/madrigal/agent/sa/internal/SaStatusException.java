package org.madrigal.agent.sa.internal;

import org.madrigal.wire.Status;

/** Ends an SA request with an error status. */
final class SaStatusException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    SaStatusException(Status status) {
        super(null, null, false, false);
        code = status.code();
    }

    static void unless(boolean condition, Status status) {
        if (!condition) {
            throw new SaStatusException(status);
        }
    }

    Status status() {
        return new Status(code);
    }
}
