package org.madrigal.testkit.subnet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.discovery.internal.DiscoveringResolver;
import org.madrigal.client.discovery.internal.MappedFinder;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.client.pm.internal.PmClient;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.internal.BundleClient;
import org.madrigal.client.sa.internal.SharedClient;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.SteppedMonitor;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;

/**
 * A {@link TestFabric} whose SMA, PMA and SA answer, with the clients, the monitor and a console. All of it runs on the test's
 * own thread and on the fabric's clock: wait for a future with {@link TestFabric#await}.
 *
 * <pre>{@code
 * @AutoClose
 * final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4", new SensorAgent(), new OverheatingCheck());
 *
 * List<Finding> findings = subnet.sweep().findings();
 * }</pre>
 */
public final class TestSubnet implements AutoCloseable {
    private final TestFabric fabric;
    private final PerformanceClient performance = new PmClient();
    private final DirectedDiscovery discovery;
    private final SharedClient sharedSa;
    private final SaClient sa;
    private final Path state;
    private final SteppedMonitor monitor;
    private final List<Object> services = new ArrayList<>();

    private TestSubnet(String uri) throws IOException {
        fabric = TestFabric.open(uri, new Sma(), new Pma(), new Sa());
        discovery = new DirectedDiscovery(fabric.clock(), () -> MKeyMap.EMPTY);
        sharedSa = new SharedClient(
                fabric.clock(), fabric.clock(), (agent, properties) -> fabric.deploy(agent, properties)::close);
        sa = new BundleClient(sharedSa);
        fabric.deploy(sharedSa);
        sharedSa.addPort(fabric.port());
        state = Files.createTempDirectory("madrigal-monitor");
        monitor = new SteppedMonitor(fabric.port(), discovery, fabric.clock(), state);
        var finder = new MappedFinder("");
        Collections.addAll(
                services,
                fabric,
                fabric.platform(),
                fabric.port(),
                fabric.redirects(),
                sa,
                performance,
                discovery,
                finder,
                new DiscoveringResolver(discovery, finder),
                monitor);
        fabric.settle();
    }

    /**
     * Opens a {@code sim:} URI and {@linkplain #deploy deploys} the services.
     *
     * @throws IllegalArgumentException with the cause, if the URI cannot be opened
     */
    public static TestSubnet open(String uri, Object... services) {
        try {
            var subnet = new TestSubnet(uri);
            Stream.of(services).forEach(subnet::deploy);
            return subnet;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Publishes a service in each role that it has: those of {@link TestFabric#deploy}, a check and a report listener. Commands find any service. */
    public Deployment deploy(Object service) {
        List<Runnable> withdrawals = new ArrayList<>();
        if (fabric.canDeploy(service)) {
            withdrawals.add(fabric.deploy(service)::close);
        }
        if (service instanceof Check check) {
            withdrawals.add(monitor.add(check));
        }
        if (service instanceof ReportListener listener) {
            sharedSa.addListener(listener);
            withdrawals.add(() -> sharedSa.removeListener(listener));
        }
        services.add(0, service);
        withdrawals.add(() -> services.remove(service));
        return () -> withdrawals.forEach(Runnable::run);
    }

    /** Its ports, its clock and its faults. */
    public TestFabric fabric() {
        return fabric;
    }

    public SaClient sa() {
        return sa;
    }

    public PerformanceClient performance() {
        return performance;
    }

    public Discovery discovery() {
        return discovery;
    }

    /**
     * Discovers the fabric, reads its counters and runs the built-in and the deployed checks. Rates need two sweeps, with time between.
     *
     * @throws AssertionError if a check throws, which would else look like one that found nothing
     */
    public Snapshot sweep() {
        return finish(monitor.subnets().get(0).sweep());
    }

    /**
     * The same, but {@linkplain Depth#THOROUGH thorough}, as for {@code fabric:check}.
     *
     * @throws AssertionError if a check throws
     */
    public Snapshot check() {
        return finish(monitor.subnets().get(0).check());
    }

    private Snapshot finish(CompletableFuture<Snapshot> started) {
        Snapshot sweep = fabric.await(started);
        monitor.takeFailure().ifPresent(failure -> {
            throw new AssertionError("a check threw " + failure, failure);
        });
        return sweep;
    }

    /** A new console on the services that are there now. */
    public TestConsole console() {
        return new TestConsole(services.toArray());
    }

    /** Closes the port, and deletes what the monitor has stored. */
    @Override
    public void close() {
        monitor.close();
        fabric.close();
        try {
            PathUtils.deleteDirectory(state);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
