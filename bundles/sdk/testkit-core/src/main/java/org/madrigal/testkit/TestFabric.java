package org.madrigal.testkit;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.SteppedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.driver.sim.internal.SimDriver;
import org.madrigal.embedded.internal.Registry;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortState;

/**
 * The core, its protocols and an embedded fabric, all on the test's own thread. Nothing happens between calls, and
 * the clock moves only while a call waits, from timer to timer: a timeout of a minute takes no time.
 *
 * <pre>{@code
 * @AutoClose
 * final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new EchoAgent());
 *
 * Echo reply = fabric.call(Request.get(Echo.TYPE).to(fabric.lid("host-00007")));
 * }</pre>
 *
 * No agent is there until it is deployed, not even the SMA; {@code TestSubnet} has the standard ones.
 * Agents must not block, since they share the one thread.
 * If a snooper, listener, timer or completion callback throws, the call that let it run throws an {@link AssertionError}.
 */
public final class TestFabric implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final SteppedScheduler scheduler = new SteppedScheduler();
    private final Core core = new Core(scheduler);
    private final Registry registry = new Registry(core.whiteboard(), scheduler, "test");
    private final Owner owner = core.newOwner("the test");
    private final ManagedPort managed;

    private TestFabric(String uri) {
        core.addDriver(new SimDriver());
        managed = core.addPort(uri, PortSettings.DEFAULT, () -> {});
        settle();
    }

    /**
     * Opens a {@code sim:} URI and deploys the services.
     *
     * @throws IllegalArgumentException with the cause, if the URI cannot be opened
     */
    public static TestFabric open(String uri, Object... services) {
        var fabric = new TestFabric(uri);
        fabric.report().problem().ifPresent(problem -> {
            throw new IllegalArgumentException(uri + ": " + problem);
        });
        for (Object service : services) {
            fabric.deploy(service);
        }
        return fabric;
    }

    /** Publishes an agent, snooper, port listener, redirect handler or policy, attribute types or protocol, with the properties of its {@link Serves}. */
    public Deployment deploy(Object service) {
        return deploy(service, Map.of());
    }

    /** The same, with further or other properties, such as {@link Serves#PORTS} or {@code service.ranking}. */
    public Deployment deploy(Object service, Map<String, ?> properties) {
        Runnable withdraw = registry.publish(service, properties);
        settle();
        return () -> {
            withdraw.run();
            settle();
        };
    }

    /** Whether {@link #deploy} has a use for the service. */
    public boolean canDeploy(Object service) {
        return registry.hasRoleFor(service);
    }

    /** The published port. */
    public MadPort port() {
        return managed.view(owner);
    }

    /** The port of any node, by name or GUID. Of an adapter with several, the first that is up. */
    public MadPort port(String node) {
        Guid guid = control().find(node);
        return port().devicePorts().stream()
                .filter(port -> local(port).node().get(NodeInfo.NODE_GUID).equals(guid))
                .min(Comparator.comparing(port -> local(port).state() == PortState.DOWN))
                .orElseThrow();
    }

    public Lid lid(String node) {
        return local(port(node)).lid();
    }

    /** Sends from the published port, and waits as {@link #await} does. */
    public <T> T call(Request<T> request) {
        return await(port().send(request));
    }

    /**
     * Lets time pass until the work is done. An unchecked failure, such as a {@link MadException}, is thrown as it is.
     *
     * @throws AssertionError if it is not done after an hour of the fabric's time
     */
    public <T> T await(CompletionStage<T> work) {
        CompletableFuture<T> future = work.toCompletableFuture();
        advanceUntil(future::isDone);
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Does all that can be done with the clock standing still. */
    public void settle() {
        step(scheduler::runUntilIdle);
    }

    public void advance(Duration time) {
        step(() -> scheduler.advance(time));
    }

    /** Lets time pass until the condition holds, and fails the test if an hour is not enough. */
    public void advanceUntil(BooleanSupplier condition) {
        var met = new AtomicBoolean();
        step(() -> met.set(scheduler.advanceUntil(condition, LONGEST_WAIT)));
        if (!met.get()) {
            throw new AssertionError("still waiting after an hour of the fabric's time");
        }
    }

    /** Runs a task once so much of the fabric's time has passed, and gives what cancels it. */
    public Runnable after(Duration delay, Runnable task) {
        return scheduler.clock().schedule(delay.toNanos(), task)::cancel;
    }

    /** The fabric's time since it was opened. */
    public Duration elapsed() {
        return Duration.ofNanos(clock().nanoTime());
    }

    /** The fabric's clock, and a loop that runs on it, for code with timers of its own. */
    public EventLoop clock() {
        return scheduler.clock();
    }

    /** Faults, cables and counters. */
    public FabricControl control() {
        return port().hardware(FabricControl.class).orElseThrow();
    }

    /** What {@code mad:ports}, {@code mad:agents} and {@code mad:stats} would show. */
    public Platform platform() {
        return core;
    }

    /** What {@code mad:redirects} would show. */
    public Redirects redirects() {
        return registry.redirects();
    }

    /** Dropped packets by reason, on all nodes together. */
    public Map<String, Long> drops() {
        PortReport report = report();
        Map<String, Long> drops = new TreeMap<>(report.traffic().drops());
        report.otherPorts().drops().forEach((reason, count) -> drops.merge(reason, count, Long::sum));
        return drops;
    }

    /** Closes the port, which fails what is outstanding. */
    @Override
    public void close() {
        await(core.removePort(managed));
    }

    /** An instance logs such a failure and carries on, which in a test would hide a failed assertion. */
    private void step(Runnable work) {
        work.run();
        scheduler.takeFailure().ifPresent(failure -> {
            throw new AssertionError("a task, snooper or listener on the fabric threw " + failure, failure);
        });
    }

    private PortReport report() {
        return managed.report();
    }

    private static LocalPort local(MadPort port) {
        return port.local().orElseThrow();
    }
}
