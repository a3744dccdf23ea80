package org.madrigal.monitor.internal.sweep;

/** A sweep whose result would not be true. */
public final class SweepFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SweepFailedException(String message) {
        super(message, null, false, false);
    }
}
