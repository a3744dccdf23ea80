package org.madrigal.api.agent;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An agent's claims, each with its handler. Immutable: each method gives a longer copy.
 *
 * <pre>{@code
 * Routes.of(MadClass.vendor(0x33, OUI)).onGet(0x0010, exchange -> exchange.reply(greeting))
 * }</pre>
 *
 * <p>Of an {@link AttributeType} only the ID counts, and the class is the one given to {@link #of}. A claim that is
 * there already, or that {@link Claim} refuses, gives an {@link IllegalArgumentException}.
 */
public final class Routes {
    private final MadClass madClass;
    private final Map<Claim, Handler> handlers;

    private Routes(MadClass madClass, Map<Claim, Handler> handlers) {
        this.madClass = madClass;
        this.handlers = Collections.unmodifiableMap(handlers);
    }

    /** No routes yet; those that are added are in this class. */
    public static Routes of(MadClass madClass) {
        return new Routes(madClass, Map.of());
    }

    public Routes onGet(AttributeType<?> type, Handler handler) {
        return on(Method.GET, type.id(), handler);
    }

    public Routes onGet(int attributeId, Handler handler) {
        return on(Method.GET, attributeId, handler);
    }

    public Routes onSet(AttributeType<?> type, Handler handler) {
        return on(Method.SET, type.id(), handler);
    }

    public Routes onSet(int attributeId, Handler handler) {
        return on(Method.SET, attributeId, handler);
    }

    public Routes on(Method method, int attributeId, Handler handler) {
        return plus(Map.of(new Claim(madClass, method, OptionalInt.of(attributeId)), handler));
    }

    /** For every attribute that has no route of its own here. */
    public Routes on(Method method, Handler handler) {
        return plus(Map.of(new Claim(madClass, method, OptionalInt.empty()), handler));
    }

    /** These routes and those of another class. */
    public Routes and(Routes other) {
        return plus(other.handlers);
    }

    /** In the order that they were added. */
    public Map<Claim, Handler> handlers() {
        return handlers;
    }

    private Routes plus(Map<Claim, Handler> more) {
        Map<Claim, Handler> all = new LinkedHashMap<>(handlers);
        more.forEach((claim, handler) -> {
            if (all.put(claim, handler) != null) {
                throw new IllegalArgumentException(claim + " has two routes");
            }
        });
        return new Routes(madClass, all);
    }

    /** Handles a request. It may answer later and from any thread, or not at all. */
    @ConsumerType
    @FunctionalInterface
    public interface Handler {
        /** What it throws is logged and counted against the agent, and the request stays unanswered. */
        void handle(Exchange exchange) throws Exception;
    }
}
