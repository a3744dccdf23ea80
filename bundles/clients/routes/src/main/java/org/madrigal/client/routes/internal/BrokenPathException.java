package org.madrigal.client.routes.internal;

/** A path cannot be followed. The message says where it ends, and why. */
public final class BrokenPathException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BrokenPathException(String message) {
        super(message);
    }

    BrokenPathException(String message, Throwable cause) {
        super(message, cause);
    }
}
