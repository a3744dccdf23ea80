package org.madrigal.monitor.internal.inspection;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.counters.SweptPort;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.monitor.internal.findings.CheckResult;
import org.madrigal.monitor.internal.findings.Fault;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;

/** Collects what one run of a check asks and reports. Any thread may use it. */
public final class SweepInspection implements Inspection {
    static final int MAX_REQUESTS = 1_000_000;

    private static final Set<Method> READS = Set.of(Method.GET, Method.GET_TABLE);
    private static final Set<Status> LACKS_IT =
            Set.of(Status.BAD_VERSION, Status.UNSUPPORTED_METHOD, Status.UNSUPPORTED_ATTRIBUTE);

    private final Rule rule;
    private final SweepFacts facts;
    private final List<Fault> standing;
    private final Reports reports;
    private final Set<Guid> unreachable = new HashSet<>();
    private final Map<Guid, String> unanswered = new LinkedHashMap<>();
    private List<RequestSequence> toSend = new ArrayList<>();
    private List<Runnable> answers = new ArrayList<>();
    private int requests;
    private Duration grace = Duration.ZERO;
    private @Nullable String skipped;
    private @Nullable String missed;
    private boolean holds;
    private final AwaitedWork awaited = new AwaitedWork();

    /** Null until the check says what it can judge. */
    private @Nullable List<Fault> notJudged;

    /** {@code standing} has the open findings of the rule's kind. */
    SweepInspection(Rule rule, SweepFacts facts, List<Fault> standing) {
        this.rule = rule;
        this.facts = facts;
        this.standing = standing;
        reports = new Reports(rule, facts);
    }

    /** For the built-in checks that report what the sweep itself met, such as a node that it could not read. */
    public static SweepFacts factsOf(Inspection sweep) {
        return ((SweepInspection) sweep).facts;
    }

    /** For the built-in checks: a fault whose scope or far end does not follow from its port. */
    public static Report report(Inspection sweep, Finding.Scope scope, Port near, Optional<End> far, String detail) {
        return ((SweepInspection) sweep).reports.add(scope, near, far, detail);
    }

    /** For a cable between nodes of these kinds. */
    public static Finding.Scope linkScope(Port near, boolean toSwitch) {
        return near.node().isSwitch() && toSwitch ? Finding.Scope.SWITCH_LINK : Finding.Scope.HOST_LINK;
    }

    @Override
    public String uri() {
        return facts.port().uri();
    }

    @Override
    public Depth depth() {
        return facts.depth();
    }

    @Override
    public Instant time() {
        return facts.now();
    }

    @Override
    public boolean isBackground() {
        return facts.background();
    }

    @Override
    public boolean isCopy() {
        return facts.port()
                .hardware(FabricControl.class)
                .filter(FabricControl::isCopy)
                .isPresent();
    }

    @Override
    public List<Finding> standing() {
        return List.copyOf(standing);
    }

    @Override
    public synchronized void holdsUntilDiscovery() {
        holds = true;
    }

    @Override
    public synchronized void cannotTell(String why) {
        skipped = Reports.line(why);
    }

    @Override
    public synchronized void missed(String what) {
        missed = Reports.line(what);
    }

    @Override
    public <T> void await(CompletableFuture<T> work, Duration limit, Consumer<T> then) {
        awaited.add(work, limit, value -> answered(() -> then.accept(value)));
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
        return facts.plan().flatMap(plan -> plan.asTopology(Optional.of(topology())));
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
    public Duration watched(Port port) {
        return facts.statuses().of(port).map(SweptPort::watched).orElse(Duration.ZERO);
    }

    /** The predicate is the check's code, so it runs now and not on the monitor's loop. */
    @Override
    public void judgesOnly(Predicate<Port> seen) {
        List<Fault> others = standingWhere((finding, port) -> !seen.test(port));
        synchronized (this) {
            notJudged = others;
        }
    }

    @Override
    public synchronized void grace(Duration time) {
        grace = depth() == Depth.THOROUGH ? Duration.ZERO : Objects.requireNonNull(time);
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
                    .filter(port -> Ports.isSeen(port) && facts.survey().reach().canAsk(port))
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
    public Report report(Node node, String detail) {
        return reports.add(Finding.Scope.NODE, node.mainPort(), Optional.empty(), detail);
    }

    @Override
    public Report report(Port port, String detail) {
        Finding.Scope scope =
                port.peer().map(peer -> linkScope(port, peer.node().isSwitch())).orElse(Finding.Scope.NODE);
        return reports.add(scope, port, port.peer().map(End::of), detail);
    }

    @Override
    public Report reportLink(Port end, String detail) {
        return report(Ports.leadingEnd(end), detail);
    }

    @Override
    public Report reportSubnet(Port port, String detail) {
        return reports.add(Finding.Scope.SUBNET, port, Optional.empty(), detail);
    }

    AwaitedWork awaited() {
        return awaited;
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
    public synchronized CheckResult result() {

        Optional<String> problem = unanswered.values().stream()
                .findFirst()
                .map(first -> unanswered.size() == 1
                        ? first
                        : first + ", and " + (unanswered.size() - 1) + " more nodes gave no answer")
                .or(() -> Optional.ofNullable(missed));
        if (Ports.isLocalPortDown(topology())) {
            if (reports.faults().isEmpty()) {
                cannotTell("the local port is down");
            }
            return result(standing.stream(), problem);
        }
        Stream<Fault> notAsked = standing.stream()
                .filter(finding -> unreachable.contains(finding.near().node())
                        || unanswered.containsKey(finding.near().node()));
        List<Fault> notSeen =
                notJudged != null ? notJudged : standingWhere((finding, port) -> !answers(finding.scope(), port));
        return result(Stream.concat(notAsked, notSeen.stream()), problem);
    }

    /** Of a run that was cut short, and so may have missed any node. */
    public synchronized CheckResult result(String problem) {
        return result(standing.stream(), Optional.of(problem));
    }

    /** After a change of shards, the findings that are now another instance's do not stand here. */
    private CheckResult result(Stream<Fault> unseen, Optional<String> problem) {
        Set<Fault.Key> keys = unseen.filter(reports::isOwn).map(Fault::key).collect(Collectors.toSet());
        return new CheckResult(
                rule,
                reports.faults(),
                reports.effects(),
                keys,
                grace,
                problem,
                Optional.ofNullable(skipped),
                holds && problem.isEmpty());
    }

    /** Leaves out those whose port is not in the topology: it was replaced or forgotten. */
    private List<Fault> standingWhere(BiPredicate<Fault, Port> test) {
        return standing.stream()
                .filter(finding -> PortId.of(finding.near())
                        .in(topology())
                        .filter(port -> test.test(finding, port))
                        .isPresent())
                .toList();
    }

    private boolean answers(Finding.Scope scope, Port near) {
        Reachability reach = facts.survey().reach();
        return switch (scope) {
            case SUBNET -> true;
            case NODE -> near.node().endPorts().stream().anyMatch(reach::answers);
            case HOST_LINK, SWITCH_LINK -> !near.isLinked() || reach.answers(near.endPort());
        };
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
