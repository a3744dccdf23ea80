package org.madrigal.api;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** How a posted send ended. Immutable, so it may be kept and passed between threads. */
@ProviderType
public interface Completion {
    /** The id that it was posted with. */
    long id();

    Request<?> request();

    Outcome outcome();

    /** How many of its tries timed out. For a send that was answered, each is a packet that was lost or late. */
    int unansweredTries();

    /** Present for {@link Outcome#ANSWERED}. {@link Request#decode} reads it. */
    Optional<Received> response();

    /** Present unless it was sent or answered. */
    Optional<MadException> failure();

    /**
     * The response, for a send that should have had one.
     *
     * @throws MadException the {@link #failure}, or one that says that it was only sent
     */
    default Received requireResponse() {
        return response()
                .orElseThrow(() -> failure()
                        .orElseGet(() -> new MadException(
                                request(),
                                MadException.Reason.FAILED,
                                "it was not awaited, or the local device took it and made no response",
                                null)));
    }

    /** The ways that a send ends. */
    enum Outcome {
        /** It left, and no response was awaited or the local device consumed it. */
        SENT,
        /** A response came, with any status. */
        ANSWERED,
        TIMED_OUT,
        CANCELLED,
        /** Its client, queue pair or port closed first. */
        FLUSHED,
        FAILED
    }
}
