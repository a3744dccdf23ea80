package org.madrigal.redirect.internal;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.runtime.internal.hosting.SerialExecutor;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Address;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;

/** A redirect policy behind a queue, which keeps its code off the event loops. */
final class HostedPolicy {
    private static final int QUEUE_LIMIT = 65_536;

    private final RedirectPolicy policy;
    private final ServiceProperties declared;
    private final @Nullable Filter ports;
    private final SerialExecutor<Question> questions;
    private volatile boolean withdrawn;
    private volatile @Nullable Question running;

    HostedPolicy(RedirectPolicy policy, ServiceProperties declared, Executor workers) throws InvalidSyntaxException {
        this.policy = policy;
        this.declared = declared;
        questions = new SerialExecutor<>(QUEUE_LIMIT, workers, this::failRunning);
        ports = declared.ports().isEmpty() ? null : FrameworkUtil.createFilter(declared.ports());
    }

    int ranking() {
        return declared.ranking();
    }

    boolean hosts(RedirectPolicy service) {
        return policy.equals(service);
    }

    /** Redirects that are still queued are then followed without asking the policy. */
    void withdraw() {
        withdrawn = true;
    }

    CompletableFuture<Optional<Address>> decide(MadPort port, Request<?> request, Address target) {
        if (ports != null && !ports.matches(port.properties())) {
            return CompletableFuture.completedFuture(Optional.of(target));
        }
        var question = new Question(port, request, target);
        if (!questions.offer(question, 0)) {
            throw new RedirectFailure(QUEUE_LIMIT + " redirects are waiting for the policy " + declared.name());
        }
        return question.decision;
    }

    private void failRunning(Throwable thrown) {
        String message = "the redirect policy " + declared.name() + " threw " + Causes.describe(thrown);
        Question failed = Objects.requireNonNull(running);
        running = null;
        failed.decision.completeExceptionally(new RedirectFailure(message, thrown));
    }

    private final class Question implements Runnable {
        private final CompletableFuture<Optional<Address>> decision = new CompletableFuture<>();
        private final MadPort port;
        private final Request<?> request;
        private final Address target;

        Question(MadPort port, Request<?> request, Address target) {
            this.port = port;
            this.request = request;
            this.target = target;
        }

        @Override
        public void run() {
            running = this;
            Optional<Address> answer = withdrawn ? Optional.of(target) : policy.decide(port, request, target);
            decision.complete(Objects.requireNonNull(answer, "no decision"));
            running = null;
        }
    }
}
