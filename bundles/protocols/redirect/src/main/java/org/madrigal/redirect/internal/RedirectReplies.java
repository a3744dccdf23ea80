package org.madrigal.redirect.internal;

import java.util.function.Function;
import org.madrigal.api.LocalPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.agent.Exchange;
import org.madrigal.wire.Address;

/** Answers a request with a redirect. */
final class RedirectReplies {
    private RedirectReplies() {}

    static void to(Exchange exchange, Address target) {
        reply(exchange, local -> target);
    }

    static void to(Exchange exchange, QueuePair queuePair) {
        toLocal(exchange, queuePair.number(), queuePair.qKey());
    }

    static void toQp1(Exchange exchange) {
        toLocal(exchange, 1, Address.GSI_Q_KEY);
    }

    private static void toLocal(Exchange exchange, int qp, int qKey) {
        Address requester = exchange.received().source();
        reply(exchange, local -> RedirectRecord.local(qp, qKey, requester, local));
    }

    /** A port whose device has gone cannot answer at all. */
    private static void reply(Exchange exchange, Function<LocalPort, Address> target) {
        exchange.port()
                .local()
                .ifPresent(
                        local -> exchange.reply(RedirectRecord.write(exchange.request(), target.apply(local), local)));
    }
}
