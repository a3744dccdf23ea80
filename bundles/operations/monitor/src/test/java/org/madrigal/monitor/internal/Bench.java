package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.sa.SaClient;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.checks.BuiltInChecks;
import org.madrigal.monitor.internal.inspection.HostedCheck;
import org.madrigal.monitor.internal.requests.ServiceLevels;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.sweep.SweepContext;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SmInfo;

/** A monitor on the test kit's fabric and clock. Background sweeps are off unless a test sets an interval. */
final class Bench implements AutoCloseable {
    static final String LEAF = "leaf-01-01";
    static final String HOST = "host-00002";
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    final TestFabric fabric;
    final FabricControl control;
    final Path folder;
    final List<Mad> sent = new ArrayList<>();
    final List<FindingEvent> published = new ArrayList<>();
    final List<HostedCheck> checks = new ArrayList<>();
    Consumer<FindingEvent> listener = published::add;
    Executor workers;
    SaClient saClient;
    MKeySource keys = () -> MKeyMap.EMPTY;
    NodeNameMap names = NodeNameMap.EMPTY;
    MonitoredSubnet subnet;
    private Deployment sa;

    private final Map<String, Object> configuration = new HashMap<>(Map.of("intervalSeconds", 0.0));

    Bench(Path folder) {
        this("sim:fat-tree?k=4", folder);
    }

    Bench(String uri, Path folder) {
        this.folder = folder;
        fabric = TestFabric.open(uri, new Sma(), new Pma());
        sa = fabric.deploy(new Sa());
        control = fabric.control();
        workers = fabric.clock();
        Snooper requests = packet -> {
            if (packet.isOutbound() && !packet.mad().method().isResponse()) {
                sent.add(packet.mad());
            }
        };
        fabric.deploy(requests, Map.of(Serves.PORTS, "(port.published=true)"));
        BuiltInChecks.all(() -> settings(configuration).thresholds()).forEach(this::add);
        restart();
    }

    HostedCheck add(Check check) {
        var hosted = new HostedCheck(check::run, check.rule(), fabric.clock());
        checks.add(hosted);
        return hosted;
    }

    static Settings settings(Map<String, Object> values) {
        return Settings.of(values, true);
    }

    /** A new monitor, which has only the files of the old. */
    void restart() {
        if (subnet != null) {
            subnet.close();
        }
        var context = new SweepContext(
                fabric.port(),
                new DirectedDiscovery(fabric.clock(), () -> keys.keys()),
                fabric.clock(),
                this::instant,
                () -> names,
                () -> keys.keys(),
                new ServiceLevels(() -> Optional.ofNullable(saClient)));
        subnet = new MonitoredSubnet(
                context, () -> checks, folder, () -> settings(configuration), event -> listener.accept(event), workers);
        subnet.start();
        fabric.settle();
    }

    void configure(String key, Object value) {
        configuration.put(key, value);
        subnet.start();
        fabric.settle();
    }

    /** With discovery, ten seconds on. */
    Snapshot sweep() {
        return after10Seconds(subnet::sweep);
    }

    /** As a background sweep, ten seconds on. */
    Snapshot sweepCounters() {
        return after10Seconds(subnet::sweepCounters);
    }

    Snapshot last() {
        return subnet.snapshot().orElseThrow();
    }

    Guid guid(String node) {
        return control.find(node);
    }

    End end(String node, int port) {
        return new End(guid(node), port, node);
    }

    PortStatus status(String node, int port) {
        return last().status(last().topology().node(guid(node)).orElseThrow().port(port))
                .orElseThrow();
    }

    long total(String node, int port, Counter counter) {
        return status(node, port).total(counter).orElseThrow();
    }

    void set(String node, int port, Counter counter, long value) {
        control.setCounter(guid(node), port, counter, value);
    }

    void silence(String node, boolean silent) {
        control.inject(guid(node), silent ? Faults.NONE.withLoss(100) : Faults.NONE);
    }

    /** The SA is what answers for the built-in subnet manager. */
    void runSm(boolean running) {
        sa.close();
        sa = running ? fabric.deploy(new Sa()) : () -> {};
    }

    /** Has a host claim to be a master too. */
    Deployment addMaster(String host) {
        NodeHardware node = fabric.port(host).hardware(NodeHardware.class).orElseThrow();
        UnaryOperator<PortInfo> claim =
                info -> info.with(PortInfo.CAPABILITY_MASK, info.get(PortInfo.CAPABILITY_MASK) | PortInfo.IS_SM);
        return override(
                host,
                Routes.of(MadClass.DIRECTED_SMP)
                        .onGet(PortInfo.TYPE, it -> it.reply(claim.apply(node.portInfo(1))))
                        .onGet(SmInfo.TYPE, it -> it.reply(SmInfo.TYPE.zero().with(SmInfo.STATE, SmInfo.MASTER))));
    }

    void plugAll(String node, int first, int last, boolean plugged) {
        IntStream.rangeClosed(first, last).forEach(port -> control.plug(guid(node), port, plugged));
    }

    /** With no trap and no event. */
    void exchangeLids(String host, String other) {
        exchangeLids(host, other, guid("core-004"), 2);
    }

    void exchangeLids(String host, String other, Guid trunkSwitch, int trunkPort) {
        Lid near = fabric.lid(host);
        Lid far = fabric.lid(other);
        setPortInfo(host, info -> info.with(PortInfo.LID, far));
        setPortInfo(other, info -> info.with(PortInfo.LID, near));
        // A link between switches makes the fabric route afresh.
        control.plug(trunkSwitch, trunkPort, false);
        control.plug(trunkSwitch, trunkPort, true);
    }

    /** The kinds of the last sweep's findings. */
    List<String> kinds() {
        return last().findings().stream().map(finding -> finding.rule().kind()).toList();
    }

    /** The last sweep's one finding of a kind. */
    Finding only(String kind) {
        List<Finding> found = last().findings().stream()
                .filter(finding -> finding.rule().kind().equals(kind))
                .toList();
        assertThat(found).as("%s among %s", kind, last().findings()).hasSize(1);
        return found.get(0);
    }

    /** Puts an agent in front of the standard ones, on one node or, for {@code *}, on all. */
    Deployment override(String node, Routes routes) {
        MadAgent agent = () -> routes;
        return fabric.deploy(agent, Map.of(Serves.PORTS, "(node.name=" + node + ")", "service.ranking", 10));
    }

    /** Makes every node an older one, as far as its ClassPortInfo says. */
    void limitCapabilities(int mask) {
        ClassPortInfo info = ClassPortInfo.TYPE.zero().with(ClassPortInfo.CAPABILITY_MASK, mask);
        override("*", Routes.of(MadClass.PM).onGet(ClassPortInfo.TYPE, exchange -> exchange.reply(info)));
    }

    /** Changes a host's PortInfo as a subnet manager would. */
    void setPortInfo(String host, UnaryOperator<PortInfo> change) {
        MadPort port = fabric.port(host);
        PortInfo info = fabric.await(port.send(Request.get(PortInfo.TYPE).modifier(1)));
        PortInfo unchanged = info.with(PortInfo.STATE, 0).with(PortInfo.PHYSICAL_STATE, 0);
        fabric.await(port.send(Request.set(change.apply(unchanged)).modifier(1)));
    }

    /** The requests of a class that the last sweep sent. */
    List<Mad> sent(MadClass madClass) {
        return sent.stream().filter(mad -> mad.madClass().id() == madClass.id()).toList();
    }

    Instant instant() {
        return START.plus(fabric.elapsed());
    }

    @Override
    public void close() {
        subnet.close();
        fabric.close();
    }

    private Snapshot after10Seconds(Supplier<CompletableFuture<Snapshot>> sweep) {
        fabric.advance(Duration.ofSeconds(10));
        sent.clear();
        Snapshot snapshot = fabric.await(sweep.get());
        fabric.settle();
        return snapshot;
    }
}
