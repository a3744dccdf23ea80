package org.madrigal.redirect.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.osgi.framework.Constants;

/** What the versions of one handler or agent share: a name and queue pairs. Guarded by {@link RedirectHandlers}' lock. */
final class RedirectTarget {
    private final String name;
    private final Identity identity;
    private final AgentPublisher publisher;
    private final QueuePairs queuePairs;
    private final List<RedirectSource> versions = new ArrayList<>();
    private final Set<Claim> watched = new HashSet<>();
    private final List<Runnable> withdrawals = new ArrayList<>();
    private long versionsAdded;

    /** What is served on the queue pairs. It outlasts the last version, so that requests can wait there for the next. */
    private volatile List<Claim> served = List.of();

    record Identity(String service, boolean isHandler, String ports) {
        static Identity of(RedirectSource source) {
            ServiceProperties declared = source.declared();
            return new Identity(declared.identity(), source.isHandler(), declared.ports());
        }
    }

    RedirectTarget(String name, Identity identity, AgentPublisher publisher) {
        this.name = name;
        this.identity = identity;
        this.publisher = publisher;
        queuePairs = new QueuePairs(name);
    }

    String name() {
        return name;
    }

    String ports() {
        return identity.ports;
    }

    QueuePairs queuePairs() {
        return queuePairs;
    }

    boolean takesAsVersion(RedirectSource source) {
        return identity.equals(Identity.of(source)) && versions.stream().noneMatch(source::isSiblingOf);
    }

    void add(RedirectSource version) {
        versions.add(version);
        versionsAdded++;
        updateServed();
        Set<Claim> unwatched = version.claims().stream()
                .flatMap(claim -> Stream.of(claim.method(), Method.GET, Method.SET)
                        .map(method -> new Claim(claim.madClass(), method, OptionalInt.empty())))
                .filter(claim -> !watched.contains(claim))
                .collect(Collectors.toSet());
        if (watched.addAll(unwatched)) {
            publishQueuePairAgent(unwatched);
        }
    }

    void remove(RedirectSource version) {
        versions.remove(version);
        if (!isUnused()) {
            updateServed();
        }
    }

    boolean isUnused() {
        return versions.isEmpty();
    }

    /** Lets a timer see whether a version has come since it was set. */
    long versionsAdded() {
        return versionsAdded;
    }

    void sendRequestersBackToQp1() {
        served = List.of();
    }

    void close() {
        withdrawals.forEach(Runnable::run);
        withdrawals.clear();
    }

    private void updateServed() {
        served = versions.stream().flatMap(version -> version.claims().stream()).toList();
    }

    private boolean isServed(Mad request) {
        var asked = new Claim(request.madClass(), request.method(), OptionalInt.of(request.attributeId()));
        return served.stream().anyMatch(claim -> claim.covers(asked));
    }

    /** An agent's claims are fixed, so a version with further classes or methods needs a further agent. */
    private void publishQueuePairAgent(Set<Claim> claims) {
        String number = withdrawals.isEmpty() ? "" : ", part " + (withdrawals.size() + 1);
        withdrawals.add(publisher.publish(
                new QueuePairAgent(claims, queuePairs, this::isServed),
                Map.of(
                        Serves.NAME,
                        "Queue pair of " + name + number,
                        Serves.PORTS,
                        identity.ports,
                        Serves.NON_BLOCKING,
                        true,
                        Constants.SERVICE_RANKING,
                        Integer.MAX_VALUE)));
    }
}
