package org.madrigal.redirect.internal;

/** Why a redirect cannot be followed. The message ends up in the request's. */
final class RedirectFailure extends RuntimeException {
    RedirectFailure(String message) {
        super(message);
    }

    RedirectFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
