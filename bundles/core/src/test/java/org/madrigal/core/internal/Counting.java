package org.madrigal.core.internal;

import static org.madrigal.core.internal.Rig.text;

import java.util.Optional;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.wire.Payload;

/** An agent whose state is the number of requests that it and its predecessors have answered. */
class Counting implements MadAgent {
    private final String name;
    private final int attribute;
    private int count;

    Counting(String name) {
        this(name, Rig.ATTRIBUTE);
    }

    Counting(String name, int attribute) {
        this.name = name;
        this.attribute = attribute;
    }

    static Counting failingToTakeOver(String name, int attribute) {
        return new Counting(name, attribute) {
            @Override
            public void takeOver(Payload state) {
                throw new IllegalStateException("unknown format");
            }
        };
    }

    @Override
    public Routes routes() {
        return Routes.of(Rig.VENDOR).onGet(attribute, exchange -> exchange.reply(text(name + " " + ++count)));
    }

    /** It keeps nothing, so that a test notices state that was not given back. */
    @Override
    public Optional<Payload> handOver() {
        var state = Payload.wrap(new byte[] {(byte) count});
        count = 0;
        return Optional.of(state);
    }

    @Override
    public void takeOver(Payload state) {
        count = state.get(0);
    }
}
