package org.madrigal.testkit;

import java.util.ArrayList;
import java.util.List;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Destination;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeDescription;

/** Answers with the name of the node that it runs on, and keeps what it was sent. */
@Serves(name = "echo", nonBlocking = true)
final class Echo implements MadAgent {
    static final MadClass CLASS = MadClass.vendor(0x33, 0x123456);
    static final int ATTRIBUTE = 0x10;

    final List<Received> heard = new ArrayList<>();

    static Request<Received> ping(Destination to) {
        return ping(to, 0);
    }

    static Request<Received> ping(Destination to, int serial) {
        return Request.of(Mad.builder(CLASS, Method.GET, ATTRIBUTE)
                        .modifier(serial)
                        .build())
                .to(to)
                .retries(0);
    }

    static Request<Received> smp(Destination to) {
        return Request.of(Mad.builder(MadClass.SMP, Method.GET, ATTRIBUTE).build())
                .to(to)
                .retries(0);
    }

    static String name(Received reply) {
        return NodeDescription.TYPE.decode(reply.mad().data()).text();
    }

    @Override
    public Routes routes() {
        return Routes.of(CLASS)
                .onGet(ATTRIBUTE, this::answer)
                .and(Routes.of(MadClass.SMP).onGet(ATTRIBUTE, this::answer))
                .and(Routes.of(MadClass.DIRECTED_SMP).onGet(ATTRIBUTE, this::answer));
    }

    private void answer(Exchange exchange) {
        heard.add(exchange.received());
        exchange.reply(NodeDescription.of(exchange.port().local().orElseThrow().nodeName()));
    }
}
