package org.madrigal.redirect.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.agent.Exchange;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One handler's or agent's queue pair on each port, opened when the first request comes. Any thread may call it. */
final class QueuePairs {
    private static final Logger LOG = LoggerFactory.getLogger(QueuePairs.class);

    private final String name;
    private final Map<PortKey, MadPort> openers = new HashMap<>();
    private final Map<PortKey, Attempt> attempts = new HashMap<>();
    private final AtomicBoolean warned = new AtomicBoolean();
    private int tidyAt = 1;

    QueuePairs(String name) {
        this.name = name;
    }

    /** Gives the view of a port through which its queue pair is opened, and with which that closes. */
    synchronized void openThrough(MadPort view) {
        if (openers.size() >= tidyAt) {
            openers.values().removeIf(known -> known.local().isEmpty());
            attempts.keySet().retainAll(openers.keySet());
            tidyAt = 2 * openers.size() + 1;
        }
        PortKey.of(view).ifPresent(key -> openers.put(key, view));
    }

    /** Calls one of the two, now or once it is known whether the port can have the queue pair. */
    @SuppressWarnings("FutureReturnValueIgnored") // The result never fails, and nobody waits for the answer.
    void open(MadPort port, Consumer<QueuePair> action, Runnable otherwise) {
        PortKey.of(port)
                .flatMap(this::attemptOn)
                .ifPresentOrElse(
                        attempt -> attempt.result.thenAccept(opened -> opened.ifPresentOrElse(action, otherwise)),
                        otherwise);
    }

    /** Whether the request came to one of these queue pairs. */
    synchronized boolean received(Exchange exchange) {
        int number = exchange.received().localQp();
        return PortKey.of(exchange.port())
                .map(attempts::get)
                .flatMap(attempt -> attempt.result.getNow(Optional.empty()))
                .filter(own -> own.isOpen() && own.number() == number)
                .isPresent();
    }

    private synchronized Optional<Attempt> attemptOn(PortKey key) {
        return Optional.ofNullable(openers.get(key))
                .map(view -> attempts.compute(
                        key,
                        (same, last) ->
                                last == null || last.isStale(view) ? new Attempt(view.local(), openOn(view)) : last));
    }

    private CompletableFuture<Optional<QueuePair>> openOn(MadPort port) {
        return port.nonBlocking().openQueuePair().thenApply(Optional::of).exceptionally(failure -> {
            if (!warned.getAndSet(true)) {
                Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
                LOG.warn("{} stays on QP1 of {}: {}", name, port.uri(), cause.getMessage());
            }
            return Optional.empty();
        });
    }

    /** Equal for all agents' views of one port. */
    private record PortKey(String uri, Guid guid, int number) {
        static Optional<PortKey> of(MadPort view) {
            return view.local()
                    .map(local -> new PortKey(view.uri(), local.node().get(NodeInfo.PORT_GUID), local.number()));
        }
    }

    private record Attempt(Optional<LocalPort> madeOn, CompletableFuture<Optional<QueuePair>> result) {
        /** A driver that refused is asked again only when something about the port has changed. */
        boolean isStale(MadPort port) {
            return result.isDone()
                    && result.join().map(own -> !own.isOpen()).orElseGet(() -> !madeOn.equals(port.local()));
        }
    }
}
