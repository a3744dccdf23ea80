package ${package};

import java.util.List;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.AttributeType;
import org.osgi.service.component.annotations.Component;

/** Answers with the name of the node that was asked. It serves every port for as long as its bundle runs. */
@Component
@Serves(name = "${artifactId}")
public final class HelloAgent implements MadAgent, AttributeTypes {
    private long count;

    @Override
    public Routes routes() {
        return Routes.of(Greeting.HELLO.madClass()).onGet(Greeting.TYPE, this::hello);
    }

    /** Lets mad:get and mad:set take the attribute by name. */
    @Override
    public List<AttributeType<?>> types() {
        return List.of(Greeting.TYPE);
    }

    private void hello(Exchange exchange) {
        String node = exchange.port().local().map(LocalPort::nodeName).orElse("nowhere");
        exchange.reply(Greeting.TYPE.zero().with(Greeting.TEXT, "Hello from " + node).with(Greeting.COUNT, ++count));
    }
}
