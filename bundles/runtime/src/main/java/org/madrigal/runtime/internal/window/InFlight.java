package org.madrigal.runtime.internal.window;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.madrigal.api.MadException;

/**
 * A request that has been sent, and what to do with its outcome. A handler that throws fails the whole {@link Window}.
 *
 * @param failed takes a {@link MadException}; any other failure fails the window
 */
public record InFlight<T>(CompletableFuture<T> response, Consumer<T> answered, Consumer<MadException> failed) {
    /** Work with no outcome to handle, whose failure fails the window. */
    public static <T> InFlight<T> of(CompletableFuture<T> work) {
        return new InFlight<>(work, done -> {}, failure -> {
            throw failure;
        });
    }

    /** The same, but only the remote node's failures are handled. A failure of the local port fails the window. */
    public InFlight<T> handlingOnlyRemoteFailures() {
        return new InFlight<>(response, answered, failure -> {
            switch (failure.reason()) {
                case TIMED_OUT, STATUS, FAILED -> failed.accept(failure);
                default -> throw failure;
            }
        });
    }
}
