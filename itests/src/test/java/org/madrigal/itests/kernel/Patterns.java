package org.madrigal.itests.kernel;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** Our side of the protocol of mad-peer.c, and an agent for it. */
final class Patterns implements MadAgent {
    static final MadClass CLASS = MadClass.vendor(0x33, 0x123456);
    static final int ONE_PACKET = CLASS.dataLength();
    static final int EXCHANGE = 0x10;
    /** Answered from the try that its modifier names on; with 0, never. */
    static final int HARD_OF_HEARING = 0x11;
    /** Redirected to the C program's own UD queue pair. */
    static final int ELSEWHERE = 0x12;

    /** The requests that had the right pattern. */
    final Queue<Received> served = new ConcurrentLinkedQueue<>();

    private final List<Method> methods;

    Patterns(Method... methods) {
        this.methods = List.of(methods);
    }

    static Payload of(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (i * 31 + i / 251);
        }
        return Payload.wrap(bytes);
    }

    /** A request to the peer whose result is its response. It is tried once, so whatever is lost shows. */
    static Request<Received> request(int attribute, int send, int modifier) {
        Mad mad = Mad.builder(CLASS, send > ONE_PACKET ? Method.SET : Method.GET, attribute)
                .modifier(modifier)
                .rmpp(send > ONE_PACKET)
                .data(of(send))
                .build();
        return Request.of(mad)
                .decoding(response -> response)
                .to(Lab.PEER)
                .within(Lab.PATIENCE)
                .retries(0);
    }

    static Request<Received> small() {
        return request(EXCHANGE, ONE_PACKET, ONE_PACKET);
    }

    @Override
    public Routes routes() {
        Routes routes = Routes.of(CLASS);
        for (Method method : methods) {
            routes = routes.on(method, EXCHANGE, this::answer);
        }
        return routes;
    }

    private void answer(Exchange exchange) {
        Mad request = exchange.request();
        if (!request.data().equals(of(request.data().length()))) {
            exchange.refuse(Status.INVALID_VALUE);
            return;
        }
        served.add(exchange.received());
        int want = (int) request.modifier();
        exchange.reply(request.response().rmpp(want > ONE_PACKET).data(of(want)).build());
    }
}
