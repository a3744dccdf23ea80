package org.madrigal.testkit.protocols;

import java.util.Random;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** Answers a Get or Set with its own data. */
class Mirror implements MadAgent {
    static final MadClass CLASS = MadClass.vendor(0x33, 0x00_1405);
    static final int ATTRIBUTE = 0x10;

    @Override
    public Routes routes() {
        Routes.Handler mirror = exchange -> exchange.reply(exchange.request().data());
        return Routes.of(CLASS).onGet(ATTRIBUTE, mirror).onSet(ATTRIBUTE, mirror);
    }

    static Request<Received> get() {
        return Request.of(Mad.builder(CLASS, Method.GET, ATTRIBUTE).build());
    }

    static Request<Received> set(Payload data) {
        return Request.of(
                Mad.builder(CLASS, Method.SET, ATTRIBUTE).rmpp(true).data(data).build());
    }

    static Payload noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return Payload.wrap(bytes);
    }
}
