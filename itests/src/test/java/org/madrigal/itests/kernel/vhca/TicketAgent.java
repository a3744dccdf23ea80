package org.madrigal.itests.kernel.vhca;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** Gives each request the next number, and hands the count to its successor. A lost or repeated request shows in the numbers. */
public final class TicketAgent implements MadAgent {
    private static final MadClass CLASS = MadClass.vendor(0x34, 0x02CAFE);
    private static final int TICKET = 0x10;

    private final AtomicInteger last = new AtomicInteger();
    private final AtomicInteger served = new AtomicInteger();

    /** It is tried once, so that a lost request fails. */
    public static Request<Received> request() {
        return Request.of(Mad.builder(CLASS, Method.GET, TICKET).build())
                .decoding(response -> response)
                .within(Child.PATIENCE)
                .retries(0);
    }

    static int ticketIn(Payload data) {
        return ByteBuffer.wrap(data.toByteArray()).getInt();
    }

    /** How many requests this version has answered. */
    public int served() {
        return served.get();
    }

    @Override
    public Routes routes() {
        return Routes.of(CLASS).onGet(TICKET, exchange -> {
            served.incrementAndGet();
            exchange.reply(encode(last.incrementAndGet()));
        });
    }

    @Override
    public Optional<Payload> handOver() {
        return Optional.of(encode(last.get()));
    }

    @Override
    public void takeOver(Payload state) {
        last.set(ticketIn(state));
    }

    private static Payload encode(int ticket) {
        return Payload.wrap(ByteBuffer.allocate(Integer.BYTES).putInt(ticket).array());
    }
}
