package org.madrigal.client.discovery.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.wire.Attribute;

/**
 * Keeps a window of the {@link Explorer}'s queries in flight. The caller's thread posts the first, and all that follows
 * happens in completions on the port's event loop, so nothing here needs a lock.
 */
final class WindowedWalk implements Discovery.Walk {
    private final DiscoveryOptions options;
    private final Explorer explorer;
    private final MadClient client;
    private final Executor finisher;
    private final Map<Long, Pending<?>> inFlight = new HashMap<>();
    private final CompletableFuture<Discovered> result = new CompletableFuture<>();
    private final AtomicInteger requests = new AtomicInteger();
    private boolean ended;

    WindowedWalk(MadPort port, DiscoveryOptions options, Executor finisher) {
        this.finisher = finisher;
        this.options = options;
        explorer = new Explorer(options);
        client = port.nonBlocking().register(QpType.SMI, this::completed);
    }

    WindowedWalk start() {
        var unused = result.whenComplete((found, failure) -> client.close());
        step(() -> {});
        return this;
    }

    @Override
    public CompletableFuture<Discovered> result() {
        return result;
    }

    @Override
    public int nodes() {
        return explorer.nodeCount();
    }

    @Override
    public int requests() {
        return requests.get();
    }

    private void completed(Completion completion) {
        if (!ended && !result.isDone()) {
            step(() -> requireNonNull(inFlight.remove(completion.id())).settle(completion));
        }
    }

    private void step(Runnable action) {
        try {
            action.run();
            fillWindow();
        } catch (RuntimeException e) {
            end(() -> {
                throw e;
            });
        }
    }

    private void fillWindow() {
        List<MadClient.Send> chain = new ArrayList<>();
        while (inFlight.size() < options.window()) {
            Query<?> query = explorer.next();
            if (query == null) {
                break;
            }
            long id = requests.incrementAndGet();
            Pending<?> pending = pending(query);
            inFlight.put(id, pending);
            chain.add(new MadClient.Send(id, pending.request()));
        }
        if (inFlight.isEmpty()) {
            end(() -> explorer.finish(requests.get()));
        } else if (!chain.isEmpty()) {
            client.post(chain).refusal().ifPresent(refusal -> {
                throw refusal;
            });
        }
    }

    /** On another thread, since the caller's continuations may block. */
    private void end(Supplier<Discovered> outcome) {
        ended = true;
        var unused = result.completeAsync(outcome, finisher);
    }

    private <A extends Attribute<A>> Pending<A> pending(Query<A> query) {
        Request<A> request = Request.get(query.attribute())
                .to(query.route())
                .within(options.timeout())
                .retries(options.retries());
        // Each of these copies the MAD.
        request = query.modifier() == 0 ? request : request.modifier(query.modifier());
        return new Pending<>(query, options.key() == 0 ? request : request.key(options.key()));
    }

    private record Pending<A extends Attribute<A>>(Query<A> query, Request<A> request) {
        void settle(Completion completion) {
            A answer;
            try {
                answer = request.decode(completion.requireResponse());
            } catch (MadException e) {
                switch (e.reason()) {
                    case TIMED_OUT, STATUS, FAILED -> query.failed().accept(e);
                    default -> throw e;
                }
                return;
            }
            query.answered().accept(answer);
        }
    }
}
