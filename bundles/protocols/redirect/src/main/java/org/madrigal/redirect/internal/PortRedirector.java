package org.madrigal.redirect.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/**
 * Follows the redirects of one port, and remembers where they led. A redirect does not say whether it is meant for the
 * whole class, so it is remembered only for the method and attribute that were asked.
 */
final class PortRedirector implements Redirection.Redirector {
    static final int HOP_LIMIT = 8;

    /** For all ports together, since an embedded fabric has thousands. Two classes on every LID of a full subnet fit. */
    static final int CACHE_LIMIT = 131_072;

    /** Methods and attributes that are remembered for one class and destination. */
    static final int REQUEST_KIND_LIMIT = 8;

    private final MadPort port;
    private final Supplier<List<HostedPolicy>> policies;
    private final Consumer<PortRedirector> onClose;
    private final AtomicInteger onAllPorts;

    /** Least recently used first, and in each list the latest redirect first. */
    private final Map<Key, List<Redirect>> targets = new LinkedHashMap<>(0, 0.75f, true);

    private volatile boolean closed;

    PortRedirector(
            MadPort port,
            Supplier<List<HostedPolicy>> policies,
            AtomicInteger onAllPorts,
            Consumer<PortRedirector> onClose) {
        this.onAllPorts = onAllPorts;
        this.port = port;
        this.policies = policies;
        this.onClose = onClose;
    }

    @Override
    public synchronized Address route(Mad request, Address destination) {
        if (!targets.isEmpty()) {
            for (Redirect known : targets.getOrDefault(new Key(request.madClass(), destination), List.of())) {
                if (known.kind == kindOf(request)) {
                    return known.target;
                }
            }
        }
        return destination;
    }

    @Override
    public CompletionStage<Optional<Address>> follow(Request<?> request, List<Address> chain, Received redirect) {
        var key = new Key(request.mad().madClass(), chain.get(0));
        int kind = kindOf(request.mad());
        forget(key, kind);
        List<HostedPolicy> asked = policies.get();
        CompletableFuture<Optional<Address>> next = CompletableFuture.completedFuture(redirect.mad())
                .thenApply(response -> RedirectRecord.read(response, chain.get(chain.size() - 1), local()))
                .thenCompose(target -> PathLookup.complete(port, local(), key.madClass, target))
                .thenApply(Optional::of);
        for (HostedPolicy policy : asked) {
            next = next.thenCompose(proposal -> proposal.map(target -> policy.decide(port, request, target))
                    .orElseGet(() -> CompletableFuture.completedFuture(proposal)));
        }
        return next.thenApply(decision -> {
            decision.ifPresent(target -> {
                checkChain(chain, target);
                remember(key, new Redirect(kind, target), asked);
            });
            return decision;
        });
    }

    @Override
    public synchronized void forget(MadClass madClass, Address destination) {
        if (targets.remove(new Key(madClass, destination)) != null) {
            onAllPorts.decrementAndGet();
        }
    }

    @Override
    public void close() {
        onClose.accept(this);
        closed = true;
        clear();
    }

    synchronized int clear() {
        long count = targets.values().stream()
                .mapToLong(
                        known -> known.stream().map(Redirect::target).distinct().count())
                .sum();
        onAllPorts.addAndGet(-targets.size());
        targets.clear();
        return (int) count;
    }

    List<Redirects.Entry> entries() {
        String node = port.local().map(LocalPort::nodeName).orElse("");
        List<Redirects.Entry> entries = new ArrayList<>();
        synchronized (this) {
            targets.forEach((key, known) -> known.stream()
                    .map(Redirect::target)
                    .distinct()
                    .forEach(
                            target -> entries.add(new Known(port.uri(), node, key.madClass, key.destination, target))));
        }
        return entries;
    }

    /** One return to an address is no loop yet: a remembered target may send its requesters back to QP1. */
    private static void checkChain(List<Address> chain, Address target) {
        boolean loop = Collections.frequency(chain, target) > 1;
        if (loop || chain.size() > HOP_LIMIT) {
            String path = Stream.concat(chain.stream(), Stream.of(target))
                    .map(Address::toString)
                    .collect(Collectors.joining(" -> "));
            throw new RedirectFailure((loop ? "redirect loop: " : "more than " + HOP_LIMIT + " redirects: ") + path);
        }
    }

    private synchronized void forget(Key key, int kind) {
        List<Redirect> others = targets.getOrDefault(key, List.of()).stream()
                .filter(known -> known.kind != kind)
                .toList();
        if (others.isEmpty()) {
            forget(key.madClass, key.destination);
        } else {
            targets.put(key, others);
        }
    }

    private synchronized void remember(Key key, Redirect redirect, List<HostedPolicy> decidedBy) {
        if (closed || redirect.target.equals(key.destination) || !decidedBy.equals(policies.get())) {
            return;
        }
        Stream<Redirect> others =
                targets.getOrDefault(key, List.of()).stream().filter(known -> known.kind != redirect.kind);
        List<Redirect> latest = List.copyOf(Stream.concat(Stream.of(redirect), others)
                .limit(REQUEST_KIND_LIMIT)
                .toList());
        if (targets.put(key, latest) == null && onAllPorts.incrementAndGet() > CACHE_LIMIT && targets.size() > 1) {
            Key oldest = targets.keySet().iterator().next();
            forget(oldest.madClass, oldest.destination);
        }
    }

    private LocalPort local() {
        return port.local().orElseThrow(() -> new RedirectFailure("the port went away during a redirect"));
    }

    /** A request's method and attribute, as one number. */
    private static int kindOf(Mad request) {
        return request.method().code() << 16 | request.attributeId();
    }

    private record Redirect(int kind, Address target) {}

    private record Key(MadClass madClass, Address destination) {}

    private record Known(String uri, String node, MadClass madClass, Address destination, Address target)
            implements Redirects.Entry {}
}
