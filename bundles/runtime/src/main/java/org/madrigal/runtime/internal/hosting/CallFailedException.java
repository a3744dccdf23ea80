package org.madrigal.runtime.internal.hosting;

import org.jspecify.annotations.Nullable;

/** Others' code threw, or did not return in time. The message is one line that names the call. */
public final class CallFailedException extends Exception {
    private static final long serialVersionUID = 1L;

    public CallFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
