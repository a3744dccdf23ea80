package org.madrigal.redirect.internal;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.time.Duration;
import java.util.Map;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Joins {@link RedirectHandlers} to the service registry and the real clock. */
@Component(service = {})
public final class RedirectHandlersComponent {
    private final ThreadLoop timers = new ThreadLoop("madrigal-redirect");
    private final RedirectHandlers handlers;

    @Activate
    public RedirectHandlersComponent(BundleContext context) {
        handlers = new RedirectHandlers(
                (agent, properties) -> context.registerService(
                        MadAgent.class, agent, FrameworkUtil.asDictionary(properties))::unregister,
                timers);
    }

    @Deactivate
    void close() {
        timers.close(Duration.ZERO);
        handlers.close();
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addHandler(RedirectHandler handler, Map<String, Object> properties) {
        handlers.addHandler(handler, properties);
    }

    void updatedHandler(RedirectHandler handler, Map<String, Object> properties) {
        removeHandler(handler);
        addHandler(handler, properties);
    }

    void removeHandler(RedirectHandler handler) {
        handlers.removeHandler(handler);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC, target = "(" + Serves.OWN_QUEUE_PAIR + "=true)")
    void addAgent(MadAgent agent, Map<String, Object> properties) {
        handlers.addAgent(agent, properties);
    }

    void updatedAgent(MadAgent agent, Map<String, Object> properties) {
        removeAgent(agent);
        addAgent(agent, properties);
    }

    void removeAgent(MadAgent agent) {
        handlers.removeAgent(agent);
    }
}
