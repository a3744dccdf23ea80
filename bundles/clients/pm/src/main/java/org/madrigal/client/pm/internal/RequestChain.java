package org.madrigal.client.pm.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;

/** Requests that follow one another toward one result. Cancelling the result cancels the one that is outstanding. */
final class RequestChain {
    private final MadPort port;
    private final CompletableFuture<?> result;

    private RequestChain(MadPort port, CompletableFuture<?> result) {
        this.port = port;
        this.result = result;
    }

    static <T> CompletableFuture<T> start(MadPort port, Function<RequestChain, CompletableFuture<T>> steps) {
        var result = new CompletableFuture<T>();
        var unused = steps.apply(new RequestChain(port, result)).whenComplete((value, failure) -> {
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure instanceof CompletionException ? failure.getCause() : failure);
            }
        });
        return result;
    }

    <T> CompletableFuture<T> send(Request<T> request) {
        if (result.isDone()) {
            return CompletableFuture.failedFuture(new CancellationException());
        }
        CompletableFuture<T> response = port.send(request);
        var unused = result.whenComplete((value, failure) -> response.cancel(false));
        return response;
    }

    /** Sends the requests one at a time, since a switch's firmware handles them no faster in parallel. */
    <T> CompletableFuture<List<T>> sendEach(List<Request<T>> requests) {
        List<T> responses = new ArrayList<>();
        CompletableFuture<?> previous = CompletableFuture.completedFuture(responses);
        for (Request<T> request : requests) {
            previous = previous.thenCompose(done -> send(request)).thenAccept(responses::add);
        }
        return previous.thenApply(done -> responses);
    }
}
