package org.madrigal.http.internal;

/** The server cannot run as it is configured. The message is one line for the operator, and names the key. */
final class CannotServeException extends Exception {
    private static final long serialVersionUID = 1;

    CannotServeException(String message) {
        super(message);
    }
}
