package org.madrigal.redirect.internal;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectHandler;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Joins {@link Serving} to the service registry and the real clock. */
@Component(service = {})
public final class ServingComponent implements Serving.Host {
    private final BundleContext context;
    private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(
            1, work -> new Thread(work, "madrigal-redirect"), new ThreadPoolExecutor.DiscardPolicy());
    private final Serving serving = new Serving(this);

    @Activate
    public ServingComponent(BundleContext context) {
        this.context = context;
        timers.setRemoveOnCancelPolicy(true);
    }

    @Deactivate
    void close() {
        timers.shutdownNow();
        serving.close();
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addHandler(RedirectHandler handler, Map<String, Object> properties) {
        serving.addHandler(handler, properties);
    }

    void updatedHandler(RedirectHandler handler, Map<String, Object> properties) {
        removeHandler(handler);
        addHandler(handler, properties);
    }

    void removeHandler(RedirectHandler handler) {
        serving.removeHandler(handler);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC, target = "(" + Serves.OWN_QUEUE_PAIR + "=true)")
    void addAgent(MadAgent agent, Map<String, Object> properties) {
        serving.addAgent(agent, properties);
    }

    void updatedAgent(MadAgent agent, Map<String, Object> properties) {
        removeAgent(agent);
        addAgent(agent, properties);
    }

    void removeAgent(MadAgent agent) {
        serving.removeAgent(agent);
    }

    @Override
    public Runnable publishGate(MadAgent gate, Map<String, Object> properties) {
        return context.registerService(MadAgent.class, gate, FrameworkUtil.asDictionary(properties))::unregister;
    }

    @Override
    public Runnable after(Duration delay, Runnable task) {
        var scheduled = timers.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }
}
