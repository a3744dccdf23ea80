package org.madrigal.rmpp.internal;

import java.io.IOException;

/** Why this side ends a transfer, and the status that tells the peer. */
final class Violation extends Exception {
    private final Fault fault;

    Violation(Fault fault, String detail) {
        // No stack trace: a peer can cause one of these with every packet.
        super(detail, null, false, false);
        this.fault = fault;
    }

    Fault fault() {
        return fault;
    }

    IOException asFailure() {
        return new IOException("RMPP transfer ended (" + fault + "): " + getMessage());
    }
}
