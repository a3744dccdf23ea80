package org.madrigal.client.discovery.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.madrigal.api.Completion;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QpType;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;

/** A port whose SMPs are answered from a topology, one at a time and when the test says so. */
final class ScriptedPort implements MadPort, MadClient {
    final List<Mad> sent = new ArrayList<>();
    Topology fabric;
    Predicate<Mad> silent = mad -> false;
    Predicate<Mad> refused = mad -> false;
    UnaryOperator<NodeInfo> identity = UnaryOperator.identity();
    Random reordering;
    int mostInFlight;
    volatile boolean closed;

    private final List<Send> inFlight = new ArrayList<>();
    private Consumer<Completion> completions;

    ScriptedPort(Topology fabric) {
        this.fabric = fabric;
    }

    /** False if nothing was in flight. */
    boolean answerOne() {
        if (inFlight.isEmpty()) {
            return false;
        }
        Send send = inFlight.remove(reordering == null ? 0 : reordering.nextInt(inFlight.size()));
        Mad mad = send.request().mad();
        Optional<Port> entry = silent.test(mad) ? Optional.empty() : follow(mad.route());
        if (entry.isEmpty()) {
            fail(send, Completion.Outcome.TIMED_OUT, MadException.Reason.TIMED_OUT);
        } else {
            Mad response = refused.test(mad)
                    ? mad.response().status(Status.UNSUPPORTED_ATTRIBUTE).build()
                    : mad.response().data(attribute(entry.get(), mad)).build();
            var received = Received.of(response, Address.smi(Lid.PERMISSIVE), 0, 1);
            completions.accept(new Done(
                    send.id(), send.request(), Completion.Outcome.ANSWERED, Optional.of(received), Optional.empty()));
        }
        return true;
    }

    void goAway() {
        while (!inFlight.isEmpty()) {
            fail(inFlight.remove(0), Completion.Outcome.FLUSHED, MadException.Reason.PORT_DOWN);
        }
    }

    long count(AttributeType<?> attribute) {
        return sent.stream().filter(mad -> mad.attributeId() == attribute.id()).count();
    }

    private void fail(Send send, Completion.Outcome outcome, MadException.Reason reason) {
        var failure = new MadException(send.request(), reason, "no response", null);
        completions.accept(new Done(send.id(), send.request(), outcome, Optional.empty(), Optional.of(failure)));
    }

    private Optional<Port> follow(DirectedRoute route) {
        Optional<Port> at = Optional.of(fabric.origin());
        for (int hop = 1; hop <= route.hops(); hop++) {
            int exit = route.port(hop);
            boolean first = hop == 1;
            at = at.filter(port -> port.node().isSwitch() || (first && port.number() == exit))
                    .flatMap(port -> port.node().port(exit).peer());
        }
        return at;
    }

    private Attribute<?> attribute(Port entry, Mad mad) {
        Node node = entry.node();
        return switch (mad.attributeId()) {
            case 0x10 -> node.description();
            case 0x11 ->
                identity.apply(
                        node.info().with(NodeInfo.LOCAL_PORT, entry.number()).with(NodeInfo.PORT_GUID, entry.guid()));
            case 0x12 -> node.switchInfo().orElseThrow();
            case 0x15 -> portInfo(node.port((int) mad.modifier()));
            default -> MlnxExtPortInfo.of(node.port((int) mad.modifier()).speed());
        };
    }

    /** As a real switch does, it leaves the LID and the masks of external ports 0, and port 0's state undefined. */
    private static PortInfo portInfo(Port port) {
        var info = PortInfo.TYPE.builder();
        if (port.endPort() == port) {
            info.set(PortInfo.LID, port.lid())
                    .set(PortInfo.LMC, port.lmc())
                    .set(PortInfo.CAPABILITY_MASK, LinkSpeed.XDR.capabilityMask())
                    .set(PortInfo.CAPABILITY_MASK2, LinkSpeed.XDR.capabilityMask2());
        }
        if (port.number() > 0) {
            info.set(PortInfo.PHYSICAL_STATE, (port.isLinked() ? PhysicalState.LINK_UP : PhysicalState.POLLING).code());
            port.width().writeTo(info);
            (port.isLinked() ? port.speed() : LinkSpeed.QDR).writeTo(info);
        }
        return info.build();
    }

    @Override
    public Posted post(List<Send> chain) {
        inFlight.addAll(chain);
        chain.forEach(send -> sent.add(send.request().mad()));
        mostInFlight = Math.max(mostInFlight, inFlight.size());
        return new Posted(chain.size(), Optional.empty());
    }

    @Override
    public MadClient register(QpType type, Consumer<Completion> listener) {
        completions = listener;
        return this;
    }

    @Override
    public MadPort nonBlocking() {
        return this;
    }

    @Override
    public void close() {
        closed = true;
    }

    @Override
    public Map<String, Object> properties() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String uri() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<LocalPort> local() {
        return Optional.empty();
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<QueuePair> openQueuePair() {
        throw new UnsupportedOperationException();
    }

    @Override
    public <H> Optional<H> hardware(Class<H> kind) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<QpLimits> limits() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean cancel(long id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean reschedule(long id, Duration timeout) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void receiveUnmatched(Consumer<Received> responses) {
        throw new UnsupportedOperationException();
    }

    private record Done(
            long id, Request<?> request, Outcome outcome, Optional<Received> response, Optional<MadException> failure)
            implements Completion {
        @Override
        public int unansweredTries() {
            return 0;
        }
    }
}
