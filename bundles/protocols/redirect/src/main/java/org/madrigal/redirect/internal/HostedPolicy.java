package org.madrigal.redirect.internal;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.wire.Address;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;

/** A redirect policy behind its own thread and queue, which keep its code off the event loops. */
final class HostedPolicy {
    private static final int QUEUE_LIMIT = 65_536;
    private static final int IDLE_SECONDS = 1;

    private final RedirectPolicy policy;
    private final About about;
    private final @Nullable Filter ports;
    private final Executor thread;
    private volatile boolean withdrawn;

    HostedPolicy(RedirectPolicy policy, About about, Executor thread) throws InvalidSyntaxException {
        this.policy = policy;
        this.about = about;
        this.thread = thread;
        ports = about.ports().isEmpty() ? null : FrameworkUtil.createFilter(about.ports());
    }

    /** The thread ends by itself when it has nothing to do. */
    static Executor newThread(String name) {
        return new ThreadPoolExecutor(
                0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(QUEUE_LIMIT), work -> {
                    var thread = new Thread(work, "madrigal-redirect-policy " + name);
                    thread.setDaemon(true);
                    return thread;
                });
    }

    int ranking() {
        return about.ranking();
    }

    boolean hosts(RedirectPolicy service) {
        return policy.equals(service);
    }

    /** Questions that are still queued pass it by. */
    void withdraw() {
        withdrawn = true;
    }

    CompletableFuture<Optional<Address>> decide(MadPort port, Request<?> request, Address target) {
        if (ports != null && !ports.matches(port.properties())) {
            return CompletableFuture.completedFuture(Optional.of(target));
        }
        try {
            return CompletableFuture.supplyAsync(() -> ask(port, request, target), thread);
        } catch (RejectedExecutionException e) {
            throw new RedirectFailure(QUEUE_LIMIT + " redirects are waiting for the policy " + about.name(), e);
        }
    }

    private Optional<Address> ask(MadPort port, Request<?> request, Address target) {
        try {
            return withdrawn
                    ? Optional.of(target)
                    : Objects.requireNonNull(policy.decide(port, request, target), "no decision");
        } catch (RuntimeException | LinkageError e) {
            throw new RedirectFailure("the redirect policy " + about.name() + " threw " + e, e);
        }
    }
}
