package org.madrigal.embedded.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.port.Whiteboard;
import org.madrigal.redirect.internal.RedirectHandlers;
import org.madrigal.redirect.internal.RedirectionService;
import org.madrigal.rmpp.internal.Rmpp;
import org.madrigal.smi.internal.Smi;
import org.osgi.framework.Constants;

/** Does for a plain object what Declarative Services and the service registry do for a component. Any thread may use it. */
public final class Registry {
    private final String origin;
    private final RedirectionService redirection;
    private final List<Role<?>> roles = new CopyOnWriteArrayList<>();
    private final AtomicLong lastId = new AtomicLong();

    /** Takes a service with its properties, and returns the action that withdraws it. */
    public interface Binder<S> {
        Runnable bind(S service, Map<String, Object> properties);
    }

    /**
     * A registry in which SMI, RMPP and redirection are published.
     *
     * @param origin what reports give as the bundle of each service
     */
    public Registry(Whiteboard whiteboard, Scheduler scheduler, String origin) {
        this.origin = origin;
        redirection = new RedirectionService(scheduler.workers());
        addRole(MadAgent.class, described(whiteboard::addAgent));
        addRole(Snooper.class, described(whiteboard::addSnooper));
        addRole(PortListener.class, described(whiteboard::addListener));
        addRole(AttributeTypes.class, described(whiteboard::addAttributes));
        addProtocolRole(DirectedRouting.class, whiteboard, whiteboard.directedRouting());
        addProtocolRole(Segmentation.class, whiteboard, whiteboard.segmentation());
        addProtocolRole(Redirection.class, whiteboard, whiteboard.redirection());
        addRedirectRoles(new RedirectHandlers(this::publish, scheduler.clock()));
        List.of(new Smi(), new Rmpp(), redirection).forEach(protocol -> publish(protocol, Map.of()));
    }

    public Redirects redirects() {
        return redirection;
    }

    /** From now on, each service of this type is given to the binder. */
    public <S> void addRole(Class<S> type, Binder<S> binder) {
        roles.add(new Role<>(type, binder));
    }

    public boolean hasRoleFor(Object service) {
        return roles.stream().anyMatch(role -> role.type().isInstance(service));
    }

    /** Publishes the service in every role that it has, and returns the action that withdraws it. */
    public Runnable publish(Object service, Map<String, ?> overrides) {
        Map<String, Object> properties = properties(service, overrides);
        Queue<Runnable> withdrawals = new ConcurrentLinkedQueue<>();
        roles.forEach(role -> role.bind(service, properties).ifPresent(withdrawals::add));
        if (withdrawals.isEmpty()) {
            throw new IllegalArgumentException(service.getClass().getName()
                    + " is no agent, snooper, port listener, redirect service, protocol or set of attribute types");
        }
        return () -> {
            for (Runnable withdraw = withdrawals.poll(); withdraw != null; withdraw = withdrawals.poll()) {
                withdraw.run();
            }
        };
    }

    private <P> void addProtocolRole(Class<P> type, Whiteboard whiteboard, ProtocolSlot<P> slot) {
        addRole(type, described((protocol, about) -> whiteboard.addProtocol(slot, protocol, about)));
    }

    private void addRedirectRoles(RedirectHandlers handlers) {
        addRole(MadAgent.class, (agent, properties) -> {
            if (!Boolean.parseBoolean(String.valueOf(properties.get(Serves.OWN_QUEUE_PAIR)))) {
                return () -> {};
            }
            handlers.addAgent(agent, properties);
            return () -> handlers.removeAgent(agent);
        });
        addRole(RedirectHandler.class, (handler, properties) -> {
            handlers.addHandler(handler, properties);
            return () -> handlers.removeHandler(handler);
        });
        addRole(RedirectPolicy.class, (policy, properties) -> {
            redirection.addPolicy(policy, properties);
            return () -> redirection.removePolicy(policy);
        });
    }

    private <S> Binder<S> described(BiFunction<S, Publication, Runnable> add) {
        return (service, properties) -> add.apply(service, Publication.of(service, properties, origin));
    }

    private Map<String, Object> properties(Object service, Map<String, ?> overrides) {
        Map<String, Object> properties = new HashMap<>();
        if (!service.getClass().isSynthetic() && !service.getClass().isAnonymousClass()) {
            properties.put("component.name", service.getClass().getName());
        }
        Serves serves = service.getClass().getAnnotation(Serves.class);
        if (serves != null) {
            properties.put(Serves.NAME, serves.name());
            properties.put(Serves.PORTS, serves.ports());
            properties.put(Serves.NON_BLOCKING, serves.nonBlocking());
            properties.put(Serves.OWN_QUEUE_PAIR, serves.ownQueuePair());
            properties.put(Serves.AWAIT_SUCCESSOR, serves.awaitSuccessor());
        }
        properties.putAll(overrides);
        properties.put(Constants.SERVICE_ID, lastId.incrementAndGet());
        return properties;
    }

    private record Role<S>(Class<S> type, Binder<S> binder) {
        Optional<Runnable> bind(Object service, Map<String, Object> properties) {
            return type.isInstance(service)
                    ? Optional.of(binder.bind(type.cast(service), properties))
                    : Optional.empty();
        }
    }
}
