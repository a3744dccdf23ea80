package org.madrigal.client.sa.internal;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.madrigal.api.MadPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.internal.hardware.RequestClaims;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * The queue pair that each port subscribes from. Linux gives the reports on QP1 to one program, and the SA keeps one record
 * for equal subscriptions from one queue pair. So only the program that has those reports may subscribe or unsubscribe from
 * QP1, and any other uses a further queue pair.
 */
final class ReportQueuePairs {
    private final Executor workers;
    /** An empty result stands for QP1. */
    private final Map<PortId, CompletableFuture<Optional<QueuePair>>> byPort = new ConcurrentHashMap<>();

    ReportQueuePairs(Executor workers) {
        this.workers = workers;
    }

    /** Sends with the port's further queue pair, or with none for QP1. Fails, and sends nothing, if neither can be had. */
    <T> CompletableFuture<T> with(MadPort port, Function<Optional<QueuePair>, CompletableFuture<T>> send) {
        Optional<RequestClaims> claims = port.hardware(RequestClaims.class);
        if (claims.isEmpty()) {
            return send.apply(Optional.empty());
        }
        var result = new CompletableFuture<T>();
        var unused = byPort.compute(
                        PortId.of(port),
                        (id, last) -> last != null && stillHolds(last) ? last : find(port, claims.get()))
                .thenComposeAsync(send, workers)
                .whenComplete((value, failure) -> {
                    if (failure == null) {
                        result.complete(value);
                    } else {
                        result.completeExceptionally(unwrapped(failure));
                    }
                });
        return result;
    }

    void forget(String uri) {
        byPort.keySet().removeIf(port -> port.uri().equals(uri));
    }

    /** The claim on QP1 is asked for again each time, since a port that has been opened again may have lost it. */
    private static boolean stillHolds(CompletableFuture<Optional<QueuePair>> last) {
        return !last.isDone()
                || (!last.isCompletedExceptionally()
                        && last.join().filter(QueuePair::isOpen).isPresent());
    }

    private CompletableFuture<Optional<QueuePair>> find(MadPort port, RequestClaims claims) {
        return claims.claim(MadClass.SA, Method.REPORT)
                .thenApply(claimed -> Optional.<QueuePair>empty())
                .exceptionallyComposeAsync(taken -> openFurther(port, unwrapped(taken)), workers);
    }

    private static CompletableFuture<Optional<QueuePair>> openFurther(MadPort port, Throwable taken) {
        return port.openQueuePair().handle((opened, failure) -> {
            if (failure != null) {
                throw new CompletionException(new IOException("reports can come neither on QP1 (" + taken.getMessage()
                        + ") nor on a further queue pair (" + unwrapped(failure).getMessage() + ")"));
            }
            return Optional.of(opened);
        });
    }

    private static Throwable unwrapped(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        return cause != null ? cause : failure;
    }
}
