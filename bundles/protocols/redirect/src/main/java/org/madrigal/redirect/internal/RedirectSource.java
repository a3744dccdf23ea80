package org.madrigal.redirect.internal;

import java.util.Collection;
import java.util.Collections;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectHandler.Placement;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * One version of a redirect handler, or of an agent that wants a queue pair of its own.
 *
 * @param claims the requests that it redirects
 * @param placement says where each of them goes
 */
record RedirectSource(
        ServiceProperties declared,
        boolean isHandler,
        Set<Claim> claims,
        BiFunction<MadPort, Received, Placement> placement) {
    private static final int RANKING_SPAN = 1 << 20;

    static RedirectSource of(RedirectHandler handler, ServiceProperties declared) throws CallFailedException {
        MadClass madClass = TimedCall.call("madClass()", handler, handler::madClass);
        Set<Claim> claims = TimedCall.call(
                "methods()",
                handler,
                () -> redirectable(handler.methods().stream()
                        .map(method -> new Claim(madClass, method, OptionalInt.empty()))
                        .toList()));
        return new RedirectSource(declared, true, claims, handler::place);
    }

    static RedirectSource of(MadAgent agent, ServiceProperties declared) throws CallFailedException {
        Set<Claim> claims = TimedCall.call(
                "routes()", agent, () -> redirectable(agent.routes().handlers().keySet()));
        return new RedirectSource(declared, false, claims, (port, request) -> RedirectHandler.Local.OWN_QUEUE_PAIR);
    }

    /** Its ranking among the agents: handlers in their own order, then agents' own queue pairs, then all other agents. */
    int agentRanking() {
        int offset =
                isHandler ? Math.max(-RANKING_SPAN + 1, Math.min(RANKING_SPAN - 1, declared.ranking())) : -RANKING_SPAN;
        return Integer.MAX_VALUE - RANKING_SPAN + offset;
    }

    /** An agent's placement runs none of the agent's code. */
    boolean nonBlocking() {
        return !isHandler || declared.nonBlocking();
    }

    /** Whether this is another service than the other, and not a version of it, although their identities are equal. */
    boolean isSiblingOf(RedirectSource other) {
        return declared.bundleId().equals(other.declared.bundleId())
                && (!declared.named() || Collections.disjoint(classes(), other.classes()));
    }

    Set<MadClass> classes() {
        return claims.stream().map(Claim::madClass).collect(Collectors.toSet());
    }

    /** SMPs are never redirected, and a request that gets no response cannot be. */
    private static Set<Claim> redirectable(Collection<Claim> claims) {
        return claims.stream()
                .filter(claim -> !claim.madClass().isSmp())
                .filter(claim -> !Set.of(Method.SEND, Method.TRAP).contains(claim.method()))
                .collect(Collectors.toUnmodifiableSet());
    }
}
