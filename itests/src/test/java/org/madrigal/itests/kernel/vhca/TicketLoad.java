package org.madrigal.itests.kernel.vhca;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Lid;

/** Keeps requests to a {@link TicketAgent} in flight. */
final class TicketLoad {
    private static final int IN_FLIGHT = 8;

    private final MadPort client;
    private final Lid server;
    private final Queue<Integer> tickets = new ConcurrentLinkedQueue<>();
    private final List<CompletableFuture<Void>> askers;
    private volatile boolean stopped;

    TicketLoad(MadPort client, Lid server) {
        this.client = client;
        this.server = server;
        askers = Stream.generate(CompletableFuture<Void>::new).limit(IN_FLIGHT).toList();
        askers.forEach(this::ask);
    }

    /** Completes once all that is in flight has been answered. */
    CompletableFuture<List<Integer>> stop() {
        stopped = true;
        return CompletableFuture.allOf(askers.toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> List.copyOf(tickets));
    }

    private void ask(CompletableFuture<Void> ended) {
        var unused = client.send(TicketAgent.request().to(server)).whenComplete((response, failure) -> {
            if (failure != null) {
                ended.completeExceptionally(failure);
                return;
            }
            tickets.add(TicketAgent.ticketIn(response.mad().data()));
            if (stopped) {
                ended.complete(null);
            } else {
                ask(ended);
            }
        });
    }
}
