package org.madrigal.agent.sa.internal;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.KeyCheck;
import org.madrigal.wire.Header;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Unsigned;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.SmInfo;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.AttributeType;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/**
 * The subnet administrator of each embedded fabric that uses the built-in SM. It answers on the SM's port, and declines
 * requests on every other port so that another agent can take them.
 */
@Component(configurationPid = "org.madrigal.agent.sa")
@Designate(ocd = Sa.Settings.class)
@Serves(name = "sa", ports = "(port.hardware=ManagedSubnet)")
public final class Sa implements MadAgent, PortListener {
    /** OpenSM's default SM_Key, so that a command line that works with OpenSM works here. */
    private static final long DEFAULT_KEY = 1;

    private final Map<String, MasterSm> masters = new ConcurrentHashMap<>();
    private volatile long key = DEFAULT_KEY;

    /** The key's name starts with a dot, which keeps it out of the service's properties. */
    @ObjectClassDefinition(name = "Madrigal SA agent", description = "The subnet administrator of the embedded fabric")
    @interface Settings {
        @AttributeDefinition(
                name = "SA key",
                description = "The SM_Key of trusted callers",
                type = AttributeType.PASSWORD)
        @CheckedBy(KeyCheck.class)
        String _saKey() default "0x1";
    }

    @Activate
    @Modified
    void configure(Settings settings) {
        key = Unsigned.parse(".saKey", settings._saKey());
    }

    /** The next version of this bundle starts empty, as a restarted OpenSM does, so clients must register again. */
    @Deactivate
    void close() {
        masters.values().forEach(MasterSm::requestReregistration);
    }

    @Override
    public Routes routes() {
        Routes routes = Routes.of(MadClass.SA);
        for (Method method : List.of(Method.GET, Method.SET, Method.GET_TABLE, Method.GET_MULTI, Method.DELETE)) {
            routes = routes.on(method, asManager(this::administer));
        }
        return routes.and(Routes.of(MadClass.SMP)
                        .onGet(SmInfo.TYPE, asManager(MasterSm::describe))
                        .on(Method.TRAP, Notice.TYPE.id(), asManager(MasterSm::trap)))
                .and(Routes.of(MadClass.DIRECTED_SMP).onGet(SmInfo.TYPE, asManager(MasterSm::describe)));
    }

    @Override
    public void changed(MadPort port, PortEvent event) {
        MasterSm master = masters.get(port.uri());
        if (event == PortEvent.CLOSED) {
            masters.remove(port.uri());
        } else if (event == PortEvent.STATE_CHANGED && master != null && master.runsOn(port)) {
            // Sweep now, since no trap reaches an SM whose own link is down.
            master.sweep();
        }
    }

    /** A request with a wrong SM_Key gets no response, as with OpenSM. */
    private void administer(MasterSm master, Exchange exchange) {
        long given = exchange.request().get(Header.SA_KEY);
        if (given == 0 || given == key) {
            master.administer(exchange, given != 0);
        }
    }

    private Routes.Handler asManager(BiConsumer<MasterSm, Exchange> handler) {
        return exchange -> {
            MadPort port = exchange.port();
            if (MasterSm.managesAt(port)) {
                handler.accept(
                        masters.compute(
                                port.uri(),
                                (uri, last) -> last != null && last.runsOn(port) ? last : new MasterSm(port)),
                        exchange);
            } else {
                exchange.decline();
            }
        };
    }
}
