package org.madrigal.embedded;

import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.madrigal.agent.cc.internal.CongestionAgent;
import org.madrigal.agent.ping.internal.PingAgent;
import org.madrigal.agent.ping.internal.SysStatAgent;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.status.Platform;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.client.pm.internal.PmClient;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.internal.BundleClient;
import org.madrigal.client.sa.internal.SharedClient;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.Scheduler;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.driver.ibsim.internal.IbsimDriver;
import org.madrigal.driver.sim.internal.SimDriver;
import org.madrigal.driver.verbs.internal.VerbsDriver;
import org.madrigal.embedded.internal.Registry;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One open port with the core, protocols, clients and agents of the distribution, and no container. Any thread may use it.
 *
 * <pre>{@code
 * try (var madrigal = Madrigal.open("verbs:")) {
 *     NodeInfo self = madrigal.port().send(Request.get(NodeInfo.TYPE).to(DirectedRoute.LOCAL)).join();
 * }
 * }</pre>
 *
 * Its threads are daemons, so a program that serves requests must keep a thread of its own alive.
 */
public final class Madrigal implements AutoCloseable {
    private final Core core;
    private final Registry registry;
    private final ManagedPort managed;
    private final MadPort port;
    private final SharedClient sharedSa;
    private final SaClient sa;
    private final PerformanceClient performance = new PmClient();
    private final Discovery discovery = new DirectedDiscovery();
    private final Deque<Deployment> deployments = new ConcurrentLinkedDeque<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** A service that has been deployed. */
    @ProviderType
    public interface Deployment extends AutoCloseable {
        /** Withdraws the service, and returns once it is no longer being called. */
        @Override
        void close();
    }

    private Madrigal(String uri) throws IOException {
        Scheduler scheduler = new ThreadedScheduler();
        core = new Core(scheduler);
        registry = new Registry(core.whiteboard(), scheduler, "embedded");
        sharedSa = new SharedClient(registry::publish);
        sa = new BundleClient(sharedSa);
        registry.addRole(ReportListener.class, (listener, properties) -> {
            sharedSa.addListener(listener);
            return () -> sharedSa.removeListener(listener);
        });
        List.of(new SimDriver(), new IbsimDriver(), new VerbsDriver()).forEach(core::addDriver);
        // These agents select the ports that have their hardware.
        List.of(new Sma(), new Pma(), new Sa(), new CongestionAgent(), sharedSa)
                .forEach(service -> registry.publish(service, Map.of()));
        // On a real port they would take the ping classes from a running instance, or from ibping -S.
        List.of(new PingAgent(), new SysStatAgent())
                .forEach(agent -> registry.publish(agent, Map.of(Serves.PORTS, "(port.driver=sim)")));
        managed = core.addPort(uri, PortSettings.DEFAULT, () -> {});
        port = managed.view(core.newOwner("the program"));
    }

    /**
     * Opens a port, such as {@code verbs:}, {@code ibsim:} or {@code sim:fat-tree?k=4}. If its device is lost later, it is
     * opened again when that is back.
     *
     * @throws IOException with the cause, if the port cannot be opened now
     */
    public static Madrigal open(String uri) throws IOException {
        var madrigal = new Madrigal(uri);
        madrigal.core.settled().join();
        Optional<String> problem = madrigal.managed.report().problem();
        if (problem.isPresent()) {
            madrigal.close();
            throw new IOException("cannot open '" + uri + "': " + problem.get());
        }
        madrigal.sharedSa.addPort(madrigal.port);
        return madrigal;
    }

    public MadPort port() {
        return port;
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

    /** What {@code mad:ports}, {@code mad:agents} and {@code mad:stats} would show. */
    public Platform platform() {
        return core;
    }

    /**
     * Publishes an agent, snooper, port listener, report listener, redirect handler or policy, or attribute types, with the properties
     * of its {@link Serves}. It is in use when this returns. Do not call this on an event loop.
     */
    public Deployment deploy(Object service) {
        return deploy(service, Map.of());
    }

    /** The same, with further or other properties, such as {@link Serves#PORTS} or {@code service.ranking}. */
    public Deployment deploy(Object service, Map<String, ?> properties) {
        if (closed.get()) {
            throw new IllegalStateException(port.uri() + " is closed");
        }
        Runnable withdraw = registry.publish(service, properties);
        var deployment = new Deployment() {
            @Override
            public void close() {
                if (deployments.remove(this)) {
                    withdraw.run();
                }
            }
        };
        deployments.push(deployment);
        core.settled().join();
        return deployment;
    }

    /** Withdraws the services, releases what is held at the SA, and closes the port, which fails what is outstanding. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        deployments.forEach(Deployment::close);
        try {
            sharedSa.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        core.removePort(managed).join();
    }
}
