package org.madrigal.testkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.port.Whiteboard;
import org.madrigal.redirect.internal.RedirectHandlers;
import org.madrigal.redirect.internal.RedirectionService;
import org.osgi.framework.Constants;

/** Does for a plain object what Declarative Services and the service registry do for a component. */
final class Services {
    private final Whiteboard whiteboard;
    private final RedirectionService redirection;
    private final RedirectHandlers handlers;
    private long lastId;

    Services(Whiteboard whiteboard, Scheduler scheduler) {
        this.whiteboard = whiteboard;
        redirection = new RedirectionService(scheduler.workers());
        handlers = new RedirectHandlers(this::publish, scheduler.clock());
    }

    RedirectionService redirection() {
        return redirection;
    }

    /** Publishes it in every role that it has, and gives what withdraws it. */
    Runnable publish(Object service, Map<String, ?> overrides) {
        Map<String, Object> properties = properties(service, overrides);
        Publication about = Publication.of(service, properties, "test");
        Deque<Runnable> withdrawals = new ArrayDeque<>();
        if (service instanceof MadAgent agent) {
            withdrawals.add(whiteboard.addAgent(agent, about));
            if (Boolean.parseBoolean(String.valueOf(properties.get(Serves.OWN_QUEUE_PAIR)))) {
                handlers.addAgent(agent, properties);
                withdrawals.add(() -> handlers.removeAgent(agent));
            }
        }
        if (service instanceof RedirectHandler handler) {
            handlers.addHandler(handler, properties);
            withdrawals.add(() -> handlers.removeHandler(handler));
        }
        if (service instanceof RedirectPolicy policy) {
            redirection.addPolicy(policy, properties);
            withdrawals.add(() -> redirection.removePolicy(policy));
        }
        if (service instanceof Snooper snooper) {
            withdrawals.add(whiteboard.addSnooper(snooper, about));
        }
        if (service instanceof PortListener listener) {
            withdrawals.add(whiteboard.addListener(listener, about));
        }
        if (service instanceof DirectedRouting smi) {
            withdrawals.add(whiteboard.addProtocol(whiteboard.directedRouting(), smi, about));
        }
        if (service instanceof Segmentation rmpp) {
            withdrawals.add(whiteboard.addProtocol(whiteboard.segmentation(), rmpp, about));
        }
        if (service instanceof Redirection redirection) {
            withdrawals.add(whiteboard.addProtocol(whiteboard.redirection(), redirection, about));
        }
        if (withdrawals.isEmpty()) {
            throw new IllegalArgumentException(service.getClass().getName()
                    + " is no agent, snooper, port listener, redirect service or protocol");
        }
        return () -> {
            while (!withdrawals.isEmpty()) {
                withdrawals.remove().run();
            }
        };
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
        properties.put(Constants.SERVICE_ID, ++lastId);
        return properties;
    }
}
