package org.madrigal.gateway.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Guid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.smp.NodeInfo;
import org.osgi.framework.Constants;

/** Publishes programs' claims as agents. Among programs, as in Linux, a claim has one holder on each port. */
final class Claims {
    /** The ranking for SMPs and PM, which the built-in agents answer before any program, as a real adapter does. */
    private static final int BELOW_BUILT_IN = -1000;

    /** The ranking for other classes, in which a program replaces a built-in agent. */
    private static final int ABOVE_BUILT_IN = 1000;

    private final Whiteboard whiteboard;
    private final Map<Held, String> holders = new HashMap<>();

    /** The service registry. */
    interface Whiteboard {
        /** Returns a task that withdraws the agent. */
        Runnable publish(MadAgent agent, Map<String, Object> properties);
    }

    private record Held(MadPort port, Claim claim) {}

    Claims(Whiteboard whiteboard) {
        this.whiteboard = whiteboard;
    }

    /**
     * Returns a task that ends the claims.
     *
     * @param name must be unique, or the core would take two agents for versions of one
     * @param requests is called on the event loop
     */
    Runnable claim(MadPort port, Registration wanted, String name, Consumer<Received> requests) throws ErrnoException {
        List<Held> claims =
                wanted.claims().stream().map(claim -> new Held(port, claim)).toList();
        if (claims.isEmpty()) {
            return () -> {};
        }
        Routes routes = Routes.of(wanted.madClass());
        for (Held held : claims) {
            if (holders.containsKey(held)) {
                throw new ErrnoException(Errno.EINVAL, held.claim() + " is claimed by " + holders.get(held));
            }
            routes = routes.on(held.claim().method(), exchange -> requests.accept(exchange.received()));
        }
        Runnable withdraw = publish(routes, name, filterFor(port), rankingOf(wanted.madClass()));
        claims.forEach(held -> holders.put(held, name));
        return () -> {
            claims.forEach(holders::remove);
            withdraw.run();
        };
    }

    private Runnable publish(Routes routes, String name, String ports, int ranking) {
        return whiteboard.publish(
                () -> routes,
                Map.of(
                        Serves.NAME, name,
                        Serves.PORTS, ports,
                        Serves.NON_BLOCKING, true,
                        Serves.AWAIT_SUCCESSOR, false,
                        Constants.SERVICE_RANKING, ranking));
    }

    private static int rankingOf(MadClass madClass) {
        return madClass.isSmp() || madClass.id() == MadClass.PM.id() ? BELOW_BUILT_IN : ABOVE_BUILT_IN;
    }

    private static String filterFor(MadPort port) throws ErrnoException {
        Guid guid = PortLookup.local(port).node().get(NodeInfo.PORT_GUID);
        return "(&%s(%s=%s))".formatted(port.uriFilter(), MadPort.PORT_GUID, guid);
    }
}
