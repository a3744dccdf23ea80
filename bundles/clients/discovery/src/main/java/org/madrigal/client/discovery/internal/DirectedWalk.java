package org.madrigal.client.discovery.internal;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.runtime.internal.window.InFlight;
import org.madrigal.runtime.internal.window.LossAwareClient;
import org.madrigal.runtime.internal.window.PacketLoss;
import org.madrigal.runtime.internal.window.Window;
import org.madrigal.wire.Attribute;

/** One discovery: sends the {@link Explorer}'s queries through a {@link Window}, and hands the answers back to it. */
final class DirectedWalk implements Discovery.Walk {
    private final MadPort port;
    private final MKeyMap keys;
    private final DiscoveryOptions options;
    private final Explorer explorer;
    private final LossAwareClient client;
    private final CompletableFuture<Discovered> result = new CompletableFuture<>();
    private final AtomicInteger requests = new AtomicInteger();

    DirectedWalk(MadPort port, DiscoveryOptions options, MKeyMap keys) {
        this.port = port;
        this.keys = keys;
        this.options = options;
        explorer =
                new Explorer(options, port.local().map(LocalPort::otherPlanes).orElse(List.of()));
        client = new LossAwareClient(port, options.persistent(), PacketLoss.NONE);
    }

    /** The result completes on {@code workers} and not on the port's loop, since the caller's continuations may block. */
    DirectedWalk start(Executor workers) {
        CompletableFuture<Void> window = Window.run(options.window(), this::sendNext);
        var unused = window.whenComplete((done, failure) -> result.completeAsync(() -> finish(window), workers));
        var unusedToo = result.whenComplete((found, failure) -> {
            window.cancel(false);
            client.close();
        });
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

    /** Throws the failure that ended the window, if one did. */
    private Discovered finish(CompletableFuture<Void> window) {
        window.join();
        return explorer.finish(requests.get(), client.loss().lost());
    }

    private @Nullable InFlight<?> sendNext() {
        Query<?> query = explorer.next();
        return query == null ? null : send(query);
    }

    private <A extends Attribute<A>> InFlight<A> send(Query<A> query) {
        requests.incrementAndGet();
        return new InFlight<>(client.send(request(query)), query.answered(), query.failed())
                .handlingOnlyRemoteFailures();
    }

    private <A extends Attribute<A>> Request<A> request(Query<A> query) {
        Request<A> request = Request.get(query.attribute())
                .to(query.route())
                .within(options.timeout())
                .retries(options.retries());
        // Setting a modifier or a key copies the MAD, so a zero is not set.
        request = query.modifier() == 0 ? request : request.modifier(query.modifier());
        return keys.applyTo(options.key() == 0 ? request : request.key(options.key()), port);
    }
}
