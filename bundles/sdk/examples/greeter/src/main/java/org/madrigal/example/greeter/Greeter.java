package org.madrigal.example.greeter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Answers with a numbered greeting on every port. The numbers run on when it is swapped for another version. */
@Component
@Serves(name = "greeter")
public final class Greeter implements MadAgent {
    private static final MadClass GREETINGS = MadClass.vendor(0x33, 0x02CAFE);
    private static final int GREETING = 0x0010;
    private static final byte STATE_FORMAT = 1;

    private final Version version;
    private long count;

    @Activate
    public Greeter(BundleContext context) {
        this(context.getBundle().getVersion());
    }

    Greeter(Version version) {
        this.version = version;
    }

    @Override
    public Routes routes() {
        return Routes.of(GREETINGS).onGet(GREETING, this::greet);
    }

    private void greet(Exchange exchange) {
        String node = exchange.port().local().map(LocalPort::nodeName).orElse("nowhere");
        String greeting = "Greeting " + ++count + " from greeter " + version + " on " + node;
        exchange.reply(Payload.wrap(greeting.getBytes(UTF_8)));
    }

    @Override
    public Optional<Payload> handOver() {
        ByteBuffer state = ByteBuffer.allocate(9).put(STATE_FORMAT).putLong(count);
        return Optional.of(Payload.wrap(state.array()));
    }

    @Override
    public void takeOver(Payload handed) {
        ByteBuffer state = ByteBuffer.wrap(handed.toByteArray());
        if (state.get() == STATE_FORMAT) {
            count = state.getLong();
        }
    }
}
