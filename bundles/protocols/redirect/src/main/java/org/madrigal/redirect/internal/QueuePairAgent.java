package org.madrigal.redirect.internal;

import java.util.Set;
import java.util.function.Predicate;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.wire.Mad;

/**
 * Owns a handler's queue pairs. A queue pair closes with the agent whose port opened it, so this agent outlives the
 * handler's versions. It sees each request before them, and sends back to QP1 those that do not belong on the queue pair.
 */
final class QueuePairAgent implements MadAgent {
    private final Set<Claim> claims;
    private final QueuePairs queuePairs;
    private final Predicate<Mad> belongs;

    QueuePairAgent(Set<Claim> claims, QueuePairs queuePairs, Predicate<Mad> belongs) {
        this.claims = claims;
        this.queuePairs = queuePairs;
        this.belongs = belongs;
    }

    @Override
    public Routes routes() {
        return claims.stream()
                .map(claim -> Routes.of(claim.madClass()).on(claim.method(), this::handle))
                .reduce(Routes::and)
                .orElseThrow();
    }

    private void handle(Exchange exchange) {
        if (exchange.received().localQp() == 1) {
            queuePairs.openThrough(exchange.port());
            exchange.decline();
        } else if (queuePairs.received(exchange) && !belongs.test(exchange.request())) {
            RedirectReplies.toQp1(exchange);
        } else {
            exchange.decline();
        }
    }
}
