package org.madrigal.redirect.internal;

import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectHandler.Placement;
import org.madrigal.wire.Address;

/** An agent ahead of all others, which answers a request with a redirect or lets it pass. */
final class Gate implements MadAgent {
    private final Shape shape;
    private final QueuePairs queuePairs;
    private final Deque<Tenant> tenants = new ConcurrentLinkedDeque<>();

    /** Says where requests go. */
    interface Tenant {
        Placement place(MadPort port, Received request);
    }

    /** What is fixed once an agent is published. */
    record Shape(Set<Claim> claims, int ranking, boolean nonBlocking) {
        private static final int SPAN = 1 << 20;

        /** The tenants' order, moved to the top of the agents' rankings. */
        int agentRanking() {
            return Integer.MAX_VALUE - SPAN + Math.max(-SPAN, Math.min(SPAN, ranking));
        }
    }

    Gate(Shape shape, QueuePairs queuePairs) {
        this.shape = shape;
        this.queuePairs = queuePairs;
    }

    void add(Tenant tenant) {
        tenants.add(tenant);
    }

    void remove(Tenant tenant) {
        tenants.remove(tenant);
    }

    boolean isVacant() {
        return tenants.isEmpty();
    }

    @Override
    public Routes routes() {
        return shape.claims.stream().map(this::route).reduce(Routes::and).orElseThrow();
    }

    private Routes route(Claim claim) {
        Routes routes = Routes.of(claim.madClass());
        return claim.attributeId().isPresent()
                ? routes.on(claim.method(), claim.attributeId().getAsInt(), this::handle)
                : routes.on(claim.method(), this::handle);
    }

    private void handle(Exchange exchange) {
        Received request = exchange.received();
        if (request.localQp() != 1) {
            if (queuePairs.isClosing(exchange.port(), request.localQp())) {
                redirectLocally(exchange, 1, Address.GSI_Q_KEY);
            } else {
                exchange.decline();
            }
            return;
        }
        Tenant tenant = tenants.peek();
        Placement placement = tenant == null
                ? RedirectHandler.Local.QP1
                : Objects.requireNonNull(tenant.place(exchange.port(), request), "no placement");
        if (placement instanceof RedirectHandler.At at) {
            redirect(exchange, local -> at.target());
        } else if (placement.equals(RedirectHandler.Local.OWN_QUEUE_PAIR)) {
            queuePairs.with(
                    exchange.port(), own -> redirectLocally(exchange, own.number(), own.qKey()), exchange::decline);
        } else {
            exchange.decline();
        }
    }

    private static void redirectLocally(Exchange exchange, int qp, int qKey) {
        redirect(
                exchange,
                local -> RedirectRecord.local(qp, qKey, exchange.received().source(), local));
    }

    /** A port whose device has gone cannot answer at all. */
    private static void redirect(Exchange exchange, Function<LocalPort, Address> target) {
        exchange.port()
                .local()
                .ifPresent(
                        local -> exchange.reply(RedirectRecord.write(exchange.request(), target.apply(local), local)));
    }
}
