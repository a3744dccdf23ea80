package org.madrigal.agent.ping.internal;

import java.nio.charset.StandardCharsets;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.service.component.annotations.Component;

/** Answers ibping with the node's description, where {@code ibping -S} gives the host's name. */
@Component
@Serves(name = "ping", nonBlocking = true)
public final class PingAgent implements MadAgent {
    private static final MadClass OPENIB_PING = MadClass.vendor(0x32, 0x001405);

    @Override
    public Routes routes() {
        return Routes.of(OPENIB_PING).onGet(0, PingAgent::pong);
    }

    // A node description is shorter than the MAD's data, so the NUL that ibping needs always follows it.
    private static void pong(Exchange exchange) {
        String name = exchange.port().local().map(LocalPort::nodeName).orElse("");
        exchange.reply(Payload.wrap(name.getBytes(StandardCharsets.UTF_8)));
    }
}
