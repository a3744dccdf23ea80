package org.madrigal.monitor.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Problem;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.checks.ReadFailures;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Method;
import org.madrigal.wire.Printable;
import org.madrigal.wire.Status;

/** Collects what one run of a check asks and reports. Each finding belongs to the shard of its near end. Any thread may use it. */
final class SweepInspection implements Inspection, ReadFailures {
    static final int MAX_REQUESTS = 1_000_000;
    static final int LONGEST_DETAIL = 1_000;

    private static final Set<Method> READS = Set.of(Method.GET, Method.GET_TABLE);
    private static final Set<Status> LACKS_IT =
            Set.of(Status.BAD_VERSION, Status.UNSUPPORTED_METHOD, Status.UNSUPPORTED_ATTRIBUTE);

    private final Rule rule;
    private final SweepFacts facts;
    private final Map<Fault.Key, Fault> found = new LinkedHashMap<>();
    private final Set<Guid> unreachable = new HashSet<>();
    private final Map<Guid, String> unanswered = new LinkedHashMap<>();
    private List<RequestSequence> toSend = new ArrayList<>();
    private List<Runnable> answers = new ArrayList<>();
    private int requests;

    SweepInspection(Rule rule, SweepFacts facts) {
        this.rule = rule;
        this.facts = facts;
    }

    @Override
    public Topology topology() {
        return facts.fabric().topology();
    }

    @Override
    public List<PortStatus> ports() {
        return Collections.unmodifiableList(facts.statuses().all());
    }

    @Override
    public Optional<Topology> plan() {
        return facts.plan();
    }

    @Override
    public long recentErrors(Port port) {
        return facts.recent().errors().getOrDefault(PortId.of(port), 0L);
    }

    @Override
    public long recentFlaps(Port port) {
        return facts.recent().flaps().getOrDefault(PortId.of(port), 0L);
    }

    @Override
    public List<Port> deadEnds() {
        return facts.fabric().deadEnds();
    }

    @Override
    public Map<Port, String> withoutCounters() {
        return facts.withoutCounters();
    }

    @Override
    public Map<PortId, Problem> duplicates() {
        return facts.fabric().duplicates();
    }

    @Override
    public Map<Port, Port> lidConflicts() {
        return facts.fabric().lidConflicts();
    }

    @Override
    public synchronized <T> void ask(Node node, Request<T> request, Consumer<T> answer) {
        if (!READS.contains(request.mad().method()) || request.isOneWay()) {
            throw new IllegalArgumentException("a check may only read, and not send " + request);
        }
        if (++requests > MAX_REQUESTS) {
            throw new IllegalStateException("a check may send at most " + MAX_REQUESTS + " requests in one run");
        }
        if (facts.shard().owns(node.guid())) {
            node.endPorts().stream()
                    .filter(port -> Ports.isSeen(port) && facts.fabric().canAsk(port))
                    .findFirst()
                    .ifPresentOrElse(
                            port -> toSend.add(Probe.of(
                                    request.to(port.lid()),
                                    value -> answered(() -> answer.accept(value)),
                                    failure -> failed(node, failure))),
                            () -> unreachable.add(node.guid()));
        }
    }

    @Override
    public void report(Node node, String detail) {
        report(node.mainPort(), Optional.empty(), detail);
    }

    @Override
    public void report(Port port, String detail) {
        report(port, port.peer().map(End::of), detail);
    }

    @Override
    public void reportLink(Port end, String detail) {
        report(Ports.leadingEnd(end), detail);
    }

    @Override
    public synchronized void report(Port near, Optional<End> far, String detail) {
        if (facts.shard().owns(near.node().guid())) {
            String line = Printable.of(detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL)));
            var fault = new Fault(rule, End.of(near), far, line, facts.now());
            found.putIfAbsent(fault.key(), fault);
        }
    }

    /** Removes the requests that have been asked for. */
    synchronized List<RequestSequence> takeRequests() {
        List<RequestSequence> taken = toSend;
        toSend = new ArrayList<>();
        return taken;
    }

    /** Removes the calls of the check's consumers that are due. */
    synchronized List<Runnable> takeAnswers() {
        List<Runnable> taken = answers;
        answers = new ArrayList<>();
        return taken;
    }

    /** Of a run that came to its end. */
    synchronized CheckResult result() {
        Set<Guid> unseen = new HashSet<>(unreachable);
        unseen.addAll(unanswered.keySet());
        Optional<String> problem = unanswered.values().stream()
                .findFirst()
                .map(first -> unanswered.size() == 1
                        ? first
                        : first + ", and " + (unanswered.size() - 1) + " more nodes gave no answer");
        return new CheckResult(rule, List.copyOf(found.values()), unseen::contains, problem);
    }

    /** Of a run that was cut short, and so may have missed any node. */
    synchronized CheckResult result(String problem) {
        return new CheckResult(rule, List.copyOf(found.values()), node -> true, Optional.of(problem));
    }

    private synchronized void answered(Runnable call) {
        answers.add(call);
    }

    private synchronized void failed(Node node, MadException failure) {
        if (failure.response()
                .filter(response -> LACKS_IT.contains(response.mad().status()))
                .isEmpty()) {
            unanswered.putIfAbsent(node.guid(), node + ": " + Causes.describe(failure));
        }
    }
}
