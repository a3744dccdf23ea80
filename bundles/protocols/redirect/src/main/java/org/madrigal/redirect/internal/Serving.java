package org.madrigal.redirect.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes redirects, with nothing but the public API: each handler, and each agent that wants a queue pair of its own, gets
 * a {@link Gate} in front of the agents. Any thread may call it.
 */
public final class Serving {
    /** How long a queue pair waits for a successor before it sends its requesters back to QP1. */
    static final Duration SUCCESSION = Duration.ofSeconds(10);

    /** How long it then does so, before it closes. */
    static final Duration NOTICE = Duration.ofMinutes(1);

    private static final Logger LOG = LoggerFactory.getLogger(Serving.class);

    private final Host host;
    private final Map<List<String>, Station> stations = new HashMap<>();
    private final IdentityHashMap<RedirectHandler, Runnable> handlers = new IdentityHashMap<>();
    private final IdentityHashMap<MadAgent, Runnable> agents = new IdentityHashMap<>();

    /** A whiteboard and a clock. Each method gives what undoes it. */
    public interface Host {
        Runnable publishGate(MadAgent gate, Map<String, Object> properties);

        Runnable after(Duration delay, Runnable task);
    }

    public Serving(Host host) {
        this.host = host;
    }

    public void addHandler(RedirectHandler handler, Map<String, ?> properties) {
        About about = About.of(handler, properties);
        Set<Claim> claims = redirectable(
                about,
                () -> handler.methods().stream()
                        .map(method -> new Claim(handler.madClass(), method, OptionalInt.empty()))
                        .toList());
        admit(handlers, handler, about, new Gate.Shape(claims, about.ranking(), about.nonBlocking()), handler::place);
    }

    public void addAgent(MadAgent agent, Map<String, ?> properties) {
        About about = About.of(agent, properties);
        Set<Claim> claims = redirectable(about, () -> agent.routes().handlers().keySet());
        // Behind every handler, and on the event loop, since it runs none of the agent's code.
        var shape = new Gate.Shape(claims, Integer.MIN_VALUE, true);
        admit(agents, agent, about, shape, (port, request) -> RedirectHandler.Local.OWN_QUEUE_PAIR);
    }

    public synchronized void removeHandler(RedirectHandler handler) {
        Optional.ofNullable(handlers.remove(handler)).ifPresent(Runnable::run);
    }

    public synchronized void removeAgent(MadAgent agent) {
        Optional.ofNullable(agents.remove(agent)).ifPresent(Runnable::run);
    }

    public synchronized void close() {
        stations.values().forEach(Station::close);
        stations.clear();
        handlers.clear();
        agents.clear();
    }

    private synchronized <S> void admit(
            IdentityHashMap<S, Runnable> tenants, S service, About about, Gate.Shape shape, Gate.Tenant tenant) {
        if (shape.claims().isEmpty()) {
            return;
        }
        List<String> identity = List.of(about.name(), about.ports());
        Station station = stations.computeIfAbsent(identity, unused -> new Station(host, about));
        Runnable leave = station.admit(shape, tenant);
        tenants.put(service, () -> {
            leave.run();
            if (station.isVacant()) {
                whileVacant(station, SUCCESSION, () -> {
                    station.giveNotice();
                    whileVacant(station, NOTICE, () -> {
                        stations.remove(identity);
                        station.close();
                    });
                });
            }
        });
    }

    private void whileVacant(Station station, Duration delay, Runnable step) {
        Object vacancy = station.vacancy();
        station.setTimer(host.after(delay, () -> {
            synchronized (this) {
                if (station.vacancy().equals(vacancy)) {
                    step.run();
                }
            }
        }));
    }

    /** SMPs are never redirected, and what gets no response cannot be. */
    private static Set<Claim> redirectable(About about, Supplier<Collection<Claim>> claims) {
        try {
            Set<Claim> kept = claims.get().stream()
                    .filter(claim -> !claim.madClass().isSmp())
                    .filter(claim -> !Set.of(Method.SEND, Method.TRAP).contains(claim.method()))
                    .collect(Collectors.toUnmodifiableSet());
            if (kept.isEmpty()) {
                LOG.warn("Nothing is redirected for {}: SMPs, Sends and Traps cannot be", about.name());
            }
            return kept;
        } catch (RuntimeException | LinkageError e) {
            LOG.error("Nothing is redirected for {}: it failed to say what it serves", about.name(), e);
            return Set.of();
        }
    }
}
