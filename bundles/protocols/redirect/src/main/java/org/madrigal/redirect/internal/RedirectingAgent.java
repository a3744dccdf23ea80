package org.madrigal.redirect.internal;

import java.util.Objects;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectHandler.Placement;

/** Asks one version of a handler where each request goes, and redirects the request or passes it to the next agent. */
final class RedirectingAgent implements MadAgent {
    private final RedirectSource source;
    private final QueuePairs queuePairs;

    RedirectingAgent(RedirectSource source, QueuePairs queuePairs) {
        this.source = source;
        this.queuePairs = queuePairs;
    }

    @Override
    public Routes routes() {
        return source.claims().stream().map(this::route).reduce(Routes::and).orElseThrow();
    }

    private Routes route(Claim claim) {
        Routes routes = Routes.of(claim.madClass());
        return claim.attributeId().isPresent()
                ? routes.on(claim.method(), claim.attributeId().getAsInt(), this::handle)
                : routes.on(claim.method(), this::handle);
    }

    /** The handler is asked on its own queue pair too, since libibmad sends all later requests of the class there. */
    private void handle(Exchange exchange) {
        Received request = exchange.received();
        boolean onQp1 = request.localQp() == 1;
        if (!onQp1 && !queuePairs.received(exchange)) {
            exchange.decline();
            return;
        }
        Placement placement =
                Objects.requireNonNull(source.placement().apply(exchange.port(), request), "no placement");
        boolean wantsQp1 = placement.equals(RedirectHandler.Local.QP1);
        if (placement instanceof RedirectHandler.At at) {
            RedirectReplies.to(exchange, at.target());
        } else if (wantsQp1 == onQp1) {
            exchange.decline();
        } else if (wantsQp1) {
            RedirectReplies.toQp1(exchange);
        } else {
            queuePairs.open(exchange.port(), own -> RedirectReplies.to(exchange, own), exchange::decline);
        }
    }
}
