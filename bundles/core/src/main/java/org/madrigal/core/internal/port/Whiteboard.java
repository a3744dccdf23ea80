package org.madrigal.core.internal.port;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.agents.Agents;
import org.madrigal.core.internal.device.DeclaredKeys;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.Observer;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The services that the ports call. Each {@code add} returns the action that withdraws the service. Any thread may use it.
 */
public final class Whiteboard {
    private static final int SNOOPER_QUEUE_LIMIT = 65_536;

    /** Room for an event from every port of a full subnet. */
    private static final int LISTENER_QUEUE_LIMIT = 131_072;

    private static final Logger LOG = LoggerFactory.getLogger(Whiteboard.class);

    private final Scheduler scheduler;
    private final Function<String, Owner> owners;
    private final Runnable onChange;
    private final Grace grace;
    private final Agents agents;
    private final List<Observer<Snooper>> snoopers = new CopyOnWriteArrayList<>();
    private final List<Observer<PortListener>> listeners = new CopyOnWriteArrayList<>();
    private final DeclaredKeys keys = new DeclaredKeys();
    private final ProtocolSlot<DirectedRouting> directedRouting;
    private final ProtocolSlot<Segmentation> segmentation;
    private final ProtocolSlot<Redirection> redirection;

    /** The last argument is run after each change to the agents or protocols. */
    public Whiteboard(Scheduler scheduler, Function<String, Owner> owners, Runnable onChange) {
        this.scheduler = scheduler;
        this.owners = owners;
        this.onChange = onChange;
        grace = new Grace(scheduler.clock());
        agents = new Agents(scheduler, grace, onChange);
        directedRouting = new ProtocolSlot<>(grace, scheduler.clock());
        segmentation = new ProtocolSlot<>(grace, scheduler.clock());
        redirection = new ProtocolSlot<>(grace, scheduler.clock());
    }

    public Runnable addAgent(MadAgent agent, Publication about) {
        Owner owner = owners.apply(about.name());
        Runnable withdraw = agents.add(agent, about, owner);
        return () -> {
            withdraw.run();
            owner.close();
        };
    }

    public Runnable addSnooper(Snooper snooper, Publication about) {
        return observe(snoopers, snooper, about, SNOOPER_QUEUE_LIMIT);
    }

    public Runnable addListener(PortListener listener, Publication about) {
        return observe(listeners, listener, about, LISTENER_QUEUE_LIMIT);
    }

    /** Throws if the types cannot be had, so that their bundle does not pass for well. */
    public Runnable addAttributes(AttributeTypes attributes, Publication about) {
        try {
            return keys.add(TimedCall.call("types()", attributes, () -> List.copyOf(attributes.types())));
        } catch (CallFailedException e) {
            throw new IllegalArgumentException("the attributes of " + about.name() + ": " + e.getMessage(), e);
        }
    }

    public <T> Runnable addProtocol(ProtocolSlot<T> slot, T protocol, Publication about) {
        slot.add(about.rank(), protocol);
        onChange.run();
        return () -> {
            slot.remove(about.rank());
            onChange.run();
        };
    }

    public Grace grace() {
        return grace;
    }

    public DeclaredKeys keys() {
        return keys;
    }

    public Agents agents() {
        return agents;
    }

    public List<Observer<Snooper>> snoopers() {
        return snoopers;
    }

    public List<Observer<PortListener>> listeners() {
        return listeners;
    }

    public ProtocolSlot<DirectedRouting> directedRouting() {
        return directedRouting;
    }

    public ProtocolSlot<Segmentation> segmentation() {
        return segmentation;
    }

    public ProtocolSlot<Redirection> redirection() {
        return redirection;
    }

    private <S> Runnable observe(List<Observer<S>> observers, S service, Publication about, int queueLimit) {
        about.ports().problem().ifPresent(problem -> LOG.warn("{} sees no port: {}", about.name(), problem));
        var observer = new Observer<>(service, about, owners.apply(about.name()), queueLimit, scheduler);
        observers.add(observer);
        return () -> {
            observers.remove(observer);
            observer.withdraw();
        };
    }
}
