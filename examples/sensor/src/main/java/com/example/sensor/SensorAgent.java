package com.example.sensor;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.osgi.service.component.annotations.Component;

/** Gives each simulated switch sensors, which a Set heats or cools. */
@Component
@Serves(name = "sensor", ports = "(&(port.simulated=true)(node.type=switch))", nonBlocking = true)
public final class SensorAgent implements MadAgent {
    private static final Temperatures AT_FIRST =
            Temperatures.TYPE.zero().with(Temperatures.PLACE, "cold aisle").with(Temperatures.CELSIUS.get(0), 40);

    private final Map<MadPort, Temperatures> readings = new ConcurrentHashMap<>();

    @Override
    public Routes routes() {
        return Routes.of(Temperatures.SENSOR.madClass())
                .onGet(Temperatures.TYPE, this::get)
                .onSet(Temperatures.TYPE, this::set);
    }

    private void get(Exchange exchange) {
        exchange.reply(readings.getOrDefault(exchange.port(), AT_FIRST));
    }

    private void set(Exchange exchange) {
        readings.put(exchange.port(), exchange.argument(Temperatures.TYPE));
        get(exchange);
    }
}
