package org.madrigal.redirect.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.osgi.framework.Constants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes redirects. Each handler, and each agent that wants a queue pair of its own, gets a {@link RedirectingAgent} ahead
 * of the ordinary agents. That is published on behalf of its bundle, so it takes part in that bundle's upgrades. Any
 * thread may call this class.
 */
public final class RedirectHandlers {
    /** How long a queue pair waits for a new version before it sends its requesters back to QP1. */
    private static final Duration NEW_VERSION_WAIT = Duration.ofSeconds(10);

    /** How long it then sends them back, before it closes. */
    private static final Duration DRAIN_TIME = Duration.ofMinutes(1);

    private static final Logger LOG = LoggerFactory.getLogger(RedirectHandlers.class);

    private final AgentPublisher publisher;
    private final EventLoop timers;
    private final List<RedirectTarget> targets = new ArrayList<>();
    private final IdentityHashMap<Object, Runnable> handlers = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Runnable> agents = new IdentityHashMap<>();

    public RedirectHandlers(AgentPublisher publisher, EventLoop timers) {
        this.publisher = publisher;
        this.timers = timers;
    }

    public void addHandler(RedirectHandler handler, Map<String, ?> properties) {
        ServiceProperties declared = ServiceProperties.of(handler, properties);
        try {
            keep(handlers, handler, publish(RedirectSource.of(handler, declared)));
        } catch (CallFailedException e) {
            MadAgent broken = () -> {
                throw new IllegalArgumentException("the handler's " + e.getMessage(), e);
            };
            keep(handlers, handler, publisher.publish(broken, agentProperties(declared.name(), declared)));
        }
    }

    public void addAgent(MadAgent agent, Map<String, ?> properties) {
        ServiceProperties declared = ServiceProperties.of(agent, properties);
        try {
            keep(agents, agent, publish(RedirectSource.of(agent, declared)));
        } catch (CallFailedException e) {
            // The core shows the agent itself as broken.
            LOG.warn("Nothing is redirected for {}: {}", declared.name(), e.getMessage());
        }
    }

    public void removeHandler(RedirectHandler handler) {
        take(handlers, handler).run();
    }

    public void removeAgent(MadAgent agent) {
        take(agents, agent).run();
    }

    public void close() {
        List<Runnable> withdrawals = new ArrayList<>();
        synchronized (this) {
            withdrawals.addAll(handlers.values());
            withdrawals.addAll(agents.values());
            targets.forEach(target -> withdrawals.add(target::close));
            handlers.clear();
            agents.clear();
            targets.clear();
        }
        withdrawals.forEach(Runnable::run);
    }

    private synchronized void keep(IdentityHashMap<Object, Runnable> services, Object service, Runnable withdrawal) {
        services.put(service, withdrawal);
    }

    /** The withdrawal waits for the handler's running call, so it is run outside the lock. */
    private synchronized Runnable take(IdentityHashMap<Object, Runnable> services, Object service) {
        Runnable withdrawal = services.remove(service);
        return withdrawal == null ? () -> {} : withdrawal;
    }

    private Runnable publish(RedirectSource source) {
        if (source.claims().isEmpty()) {
            String name = source.declared().name();
            LOG.warn("Nothing is redirected for {}: SMPs, Sends and Traps cannot be", name);
            return () -> {};
        }
        RedirectTarget target = join(source);
        Map<String, Object> properties = agentProperties(target.name(), source.declared());
        properties.put(Serves.NON_BLOCKING, source.nonBlocking());
        properties.put(Constants.SERVICE_RANKING, source.agentRanking());
        Runnable withdrawal = publisher.publish(new RedirectingAgent(source, target.queuePairs()), properties);
        return () -> {
            withdrawal.run();
            leave(target, source);
        };
    }

    /** With no handler the port's agents answer on QP1, so no request has to wait for a successor. */
    private static Map<String, Object> agentProperties(String name, ServiceProperties declared) {
        Map<String, Object> properties = new HashMap<>(Map.of(
                Serves.NAME, "Redirect for " + name, Serves.PORTS, declared.ports(), Serves.AWAIT_SUCCESSOR, false));
        declared.bundleId().ifPresent(id -> properties.put(Upgrades.ON_BEHALF_OF, id));
        return properties;
    }

    private synchronized RedirectTarget join(RedirectSource source) {
        RedirectTarget target = targets.stream()
                .filter(known -> known.takesAsVersion(source))
                .findFirst()
                .orElse(null);
        if (target == null) {
            target = new RedirectTarget(freeName(source.declared()), RedirectTarget.Identity.of(source), publisher);
            targets.add(target);
        }
        target.add(source);
        return target;
    }

    /** The core takes agents with the same name and ports for versions of one agent, and asks only one of them. */
    private String freeName(ServiceProperties declared) {
        List<String> taken = targets.stream()
                .filter(target -> target.ports().equals(declared.ports()))
                .map(RedirectTarget::name)
                .toList();
        String name = declared.name();
        for (int number = 2; taken.contains(name); number++) {
            name = declared.name() + " (" + number + ")";
        }
        return name;
    }

    private synchronized void leave(RedirectTarget target, RedirectSource source) {
        target.remove(source);
        if (target.isUnused()) {
            ifStillUnused(target, NEW_VERSION_WAIT, () -> {
                target.sendRequestersBackToQp1();
                ifStillUnused(target, DRAIN_TIME, () -> {
                    targets.remove(target);
                    target.close();
                });
            });
        }
    }

    private void ifStillUnused(RedirectTarget target, Duration delay, Runnable step) {
        long versionsAdded = target.versionsAdded();
        timers.schedule(delay.toNanos(), () -> {
            synchronized (this) {
                if (target.versionsAdded() == versionsAdded && targets.contains(target)) {
                    step.run();
                }
            }
        });
    }
}
