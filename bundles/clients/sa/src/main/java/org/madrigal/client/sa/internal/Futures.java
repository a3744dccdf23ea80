package org.madrigal.client.sa.internal;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.madrigal.wire.sa.SaStatus;

/** Passes outcomes on as they are, where a dependent stage would wrap failures and ignore cancelling. */
final class Futures {
    private Futures() {}

    static <T> void relay(CompletableFuture<T> from, CompletableFuture<T> to, Executor executor) {
        var unused = from.whenCompleteAsync(
                (value, failure) -> {
                    if (failure == null) {
                        to.complete(value);
                    } else {
                        to.completeExceptionally(failure);
                    }
                },
                executor);
    }

    /** Empty in place of "no records", and of "invalid GID", which some SAs say of a port that they do not know. */
    static <T> CompletableFuture<Optional<T>> ifAny(CompletableFuture<T> call) {
        var result = new CompletableFuture<Optional<T>>();
        var unused = call.whenComplete((value, failure) -> {
            if (failure == null
                    || Requests.failedWith(failure, SaStatus.NO_RECORDS)
                    || Requests.failedWith(failure, SaStatus.INVALID_GID)) {
                result.complete(Optional.ofNullable(value));
            } else {
                result.completeExceptionally(failure);
            }
        });
        var unusedToo = result.whenComplete((value, failure) -> call.cancel(false));
        return result;
    }
}
