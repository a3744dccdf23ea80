package ${package};

import static java.nio.charset.StandardCharsets.UTF_8;

import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.service.component.annotations.Component;

/** Answers with the name of the node that was asked. It serves every port for as long as its bundle runs. */
@Component
@Serves(name = "${artifactId}")
public final class HelloAgent implements MadAgent {
    /** Classes 0x30 to 0x4F belong to whoever owns the OUI. This one is made up. */
    static final MadClass CLASS = MadClass.vendor(0x34, 0x02CAFE);

    static final int HELLO = 0x0010;

    @Override
    public Routes routes() {
        return Routes.of(CLASS).onGet(HELLO, this::hello);
    }

    private void hello(Exchange exchange) {
        String node = exchange.port().local().map(LocalPort::nodeName).orElse("nowhere");
        exchange.reply(Payload.wrap(("Hello from " + node).getBytes(UTF_8)));
    }
}
