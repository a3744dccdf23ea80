package org.madrigal.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.sa.SaStatus;

/**
 * Why a request gave no result. The message is one line that names the attribute, the destination and the cause. It has
 * no stack trace, and Java serialization keeps only its message, reason and cause.
 */
public final class MadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Request<?> request;
    private final Reason reason;
    private final transient @Nullable Received response;

    /** The kinds of failure. Later releases may add some. */
    public enum Reason {
        /** Never sent: it was malformed, or past a limit. */
        REFUSED,
        /** The port is closed, or its device is away. */
        PORT_DOWN,
        /** No try was answered. */
        TIMED_OUT,
        /** By the caller, or because its client closed or its bundle stopped. */
        CANCELLED,
        /** Answered with a bad status. */
        STATUS,
        /** The driver, directed routing, RMPP, a redirect or the decoder failed. */
        FAILED
    }

    /**
     * For clients that fail a request themselves.
     *
     * @param detail the cause in a few words, which follow the request in the message
     */
    public MadException(Request<?> request, Reason reason, String detail, @Nullable Throwable cause) {
        this(request, reason, detail, cause, null);
    }

    MadException(Request<?> request, Received response) {
        this(request, Reason.STATUS, "status " + statusOf(response.mad()), null, response);
    }

    private MadException(
            Request<?> request, Reason reason, String detail, @Nullable Throwable cause, @Nullable Received response) {
        // The stack would be the event loop's, which says nothing about the request.
        super(request + ": " + detail, cause, true, false);
        this.request = request;
        this.reason = reason;
        this.response = response;
    }

    private static String statusOf(Mad response) {
        return response.madClass().id() == MadClass.SA.id()
                ? SaStatus.describe(response.status())
                : response.status().toString();
    }

    public Request<?> request() {
        return request;
    }

    public Reason reason() {
        return reason;
    }

    /** The response, for {@link Reason#STATUS}. */
    public Optional<Received> response() {
        return Optional.ofNullable(response);
    }
}
