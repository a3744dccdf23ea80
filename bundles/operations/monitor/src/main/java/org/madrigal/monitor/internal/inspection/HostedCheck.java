package org.madrigal.monitor.internal.inspection;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;

/** A published check. Its calls run on workers, and one that does not return holds only one of them. */
public final class HostedCheck {
    private final Body body;
    private final Rule rule;
    private final Executor workers;
    private final Set<Call> running = ConcurrentHashMap.newKeySet();

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** {@link Check#run}. */
    public interface Body {
        void run(Inspection sweep) throws Exception;
    }

    /** The body, or the consumers that it gave. */
    interface Code {
        void run(Body body) throws Exception;
    }

    public HostedCheck(Body body, Rule rule, Executor workers) {
        this.body = body;
        this.rule = rule;
        this.workers = workers;
    }

    public Rule rule() {
        return rule;
    }

    /** What it last threw, once. */
    public Optional<Throwable> takeFailure() {
        return Optional.ofNullable(failure.getAndSet(null));
    }

    /** Whether a call that was cancelled has still not returned. */
    public boolean isStuck() {
        return running.stream().anyMatch(Call::isCancelled);
    }

    void execute(Runnable code) {
        workers.execute(code);
    }

    /** Cancelling the future interrupts the code. Else {@code returned} gets what it threw, if anything. */
    Future<?> call(Code code, Consumer<Optional<Throwable>> returned) {
        var call = new Call(() -> {
            try {
                code.run(body);
                returned.accept(Optional.empty());
            } catch (Throwable e) {
                failure.set(e);
                returned.accept(Optional.of(e));
            }
        });
        running.add(call);
        workers.execute(call);
        return call;
    }

    private final class Call extends FutureTask<Boolean> {
        Call(Runnable code) {
            super(code, true);
        }

        @Override
        public void run() {
            try {
                super.run();
            } finally {
                running.remove(this);
            }
        }
    }
}
