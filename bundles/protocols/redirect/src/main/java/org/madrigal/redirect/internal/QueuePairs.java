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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One handler's or agent's queue pair on each port, opened when the first request comes. Any thread may call it. */
final class QueuePairs {
    private static final Logger LOG = LoggerFactory.getLogger(QueuePairs.class);

    private final String name;
    private final Map<MadPort, Attempt> attempts = new HashMap<>();
    private final AtomicBoolean warned = new AtomicBoolean();
    private int tidyAt = 1;
    private volatile boolean closing;

    QueuePairs(String name) {
        this.name = name;
    }

    /** Calls one of the two, now or once it is known whether the port can have the queue pair. */
    @SuppressWarnings("FutureReturnValueIgnored") // The result never fails, and nobody waits for the answer.
    void with(MadPort port, Consumer<QueuePair> action, Runnable otherwise) {
        attemptOn(port).result.thenAccept(opened -> opened.ifPresentOrElse(action, otherwise));
    }

    void setClosing(boolean soon) {
        closing = soon;
    }

    /** Whether this is one of these queue pairs, and its requesters should leave it. */
    boolean isClosing(MadPort port, int number) {
        if (!closing) {
            return false;
        }
        synchronized (this) {
            Attempt attempt = attempts.get(port);
            return attempt != null
                    && attempt.result
                            .getNow(Optional.empty())
                            .filter(own -> own.isOpen() && own.number() == number)
                            .isPresent();
        }
    }

    private synchronized Attempt attemptOn(MadPort port) {
        Attempt attempt = attempts.get(port);
        if (attempt == null || attempt.isStale(port)) {
            if (attempts.size() >= tidyAt) {
                attempts.keySet().removeIf(known -> known.local().isEmpty());
                tidyAt = 2 * attempts.size() + 1;
            }
            attempt = new Attempt(port.local(), open(port));
            attempts.put(port, attempt);
        }
        return attempt;
    }

    private CompletableFuture<Optional<QueuePair>> open(MadPort port) {
        return port.nonBlocking().openQueuePair().thenApply(Optional::of).exceptionally(failure -> {
            if (!warned.getAndSet(true)) {
                Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
                LOG.warn("{} stays on QP1 of {}: {}", name, port.uri(), cause.getMessage());
            }
            return Optional.empty();
        });
    }

    private record Attempt(Optional<LocalPort> madeOn, CompletableFuture<Optional<QueuePair>> result) {
        /** A driver that refused is asked again only when something about the port has changed. */
        boolean isStale(MadPort port) {
            return result.isDone()
                    && result.join().map(own -> !own.isOpen()).orElseGet(() -> !madeOn.equals(port.local()));
        }
    }
}
