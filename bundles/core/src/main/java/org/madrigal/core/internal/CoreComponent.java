package org.madrigal.core.internal;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.Whiteboard;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds the core from the service registry. Every reference is dynamic, so nothing that comes or goes restarts it. */
@Component(
        immediate = true,
        service = {Platform.class, Upgrades.class, ProblemSource.class, LeftOutServices.class, CoreComponent.class},
        configurationPid = "org.madrigal.core")
@Designate(ocd = CoreComponent.Config.class)
public final class CoreComponent implements Platform, Upgrades, LeftOutServices {
    private static final Logger LOG = LoggerFactory.getLogger(CoreComponent.class);
    private static final int SETTLE_SECONDS = 10;

    private final BundleContext context;
    private final Core core = new Core(new ThreadedScheduler());
    private final Whiteboard whiteboard = core.whiteboard();
    private final Map<Binding, Runnable> withdrawals = new ConcurrentHashMap<>();
    private final Map<ServiceReference<?>, InstanceProblem> refused = new ConcurrentHashMap<>();

    /** The keys of {@code etc/org.madrigal.core.cfg}. */
    @ObjectClassDefinition(name = "Madrigal core")
    public @interface Config {
        @AttributeDefinition(
                min = "0",
                description = "How long requests wait for an agent's successor, in milliseconds")
        int graceMillis() default Grace.DEFAULT_MILLIS;

        @AttributeDefinition(
                min = "1",
                description = "How long an agent's routes, handOver or takeOver may take, in milliseconds")
        int handOverMillis() default Grace.HAND_OVER_MILLIS;
    }

    @Activate
    public CoreComponent(BundleContext context) {
        this.context = context;
    }

    @Activate
    @Modified
    void configure(Config config) {
        whiteboard.grace().set(Duration.ofMillis(config.graceMillis()));
        whiteboard.grace().limitHandOver(Duration.ofMillis(config.handOverMillis()));
    }

    Core core() {
        return core;
    }

    @Override
    public List<PortReport> ports() {
        return core.ports();
    }

    @Override
    public List<AgentReport> agents() {
        return core.agents();
    }

    @Override
    public List<InstanceProblem> problems() {
        Stream<InstanceProblem> broken = agents().stream()
                .filter(agent -> agent.state() == AgentReport.State.BROKEN)
                .map(agent -> new InstanceProblem(
                        InstanceProblem.Kind.FAILED_BUNDLE,
                        agent.bundle().split("/", 2)[0],
                        agent.bundle(),
                        "agent " + agent.name() + ": " + agent.problem().orElse("it is broken")));
        return Stream.concat(broken, refused.values().stream()).toList();
    }

    @Override
    public Upgrade begin(long oldBundleId, long newBundleId) {
        return whiteboard.agents().begin(oldBundleId, newBundleId);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addDriver(Driver driver) {
        core.addDriver(driver);
    }

    void removeDriver(Driver driver) {
        core.removeDriver(driver);
        await(core.settled());
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addAgent(MadAgent agent, ServiceReference<MadAgent> reference) {
        bind(MadAgent.class, agent, reference, whiteboard::addAgent);
    }

    void updatedAgent(MadAgent agent, ServiceReference<MadAgent> reference) {
        removeAgent(reference);
        addAgent(agent, reference);
    }

    void removeAgent(ServiceReference<MadAgent> reference) {
        unbind(MadAgent.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addSnooper(Snooper snooper, ServiceReference<Snooper> reference) {
        bind(Snooper.class, snooper, reference, whiteboard::addSnooper);
    }

    void updatedSnooper(Snooper snooper, ServiceReference<Snooper> reference) {
        removeSnooper(reference);
        addSnooper(snooper, reference);
    }

    void removeSnooper(ServiceReference<Snooper> reference) {
        unbind(Snooper.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addListener(PortListener listener, ServiceReference<PortListener> reference) {
        bind(PortListener.class, listener, reference, whiteboard::addListener);
    }

    void updatedListener(PortListener listener, ServiceReference<PortListener> reference) {
        removeListener(reference);
        addListener(listener, reference);
    }

    void removeListener(ServiceReference<PortListener> reference) {
        unbind(PortListener.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addAttributes(AttributeTypes attributes, ServiceReference<AttributeTypes> reference) {
        try {
            bind(AttributeTypes.class, attributes, reference, whiteboard::addAttributes);
        } catch (IllegalArgumentException e) {
            LOG.error("Keys are not blanked for {}", e.getMessage(), e.getCause());
            Bundle bundle = reference.getBundle();
            refused.put(
                    reference,
                    new InstanceProblem(
                            InstanceProblem.Kind.FAILED_BUNDLE,
                            bundle.getSymbolicName(),
                            bundle.getLocation(),
                            "keys are not blanked for " + e.getMessage()));
        }
    }

    void removeAttributes(ServiceReference<AttributeTypes> reference) {
        refused.remove(reference);
        unbind(AttributeTypes.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addSmi(DirectedRouting smi, ServiceReference<DirectedRouting> reference) {
        bindProtocol(DirectedRouting.class, whiteboard.directedRouting(), smi, reference);
    }

    void removeSmi(ServiceReference<DirectedRouting> reference) {
        unbind(DirectedRouting.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addRmpp(Segmentation rmpp, ServiceReference<Segmentation> reference) {
        bindProtocol(Segmentation.class, whiteboard.segmentation(), rmpp, reference);
    }

    void removeRmpp(ServiceReference<Segmentation> reference) {
        unbind(Segmentation.class, reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addRedirection(Redirection redirection, ServiceReference<Redirection> reference) {
        bindProtocol(Redirection.class, whiteboard.redirection(), redirection, reference);
    }

    void removeRedirection(ServiceReference<Redirection> reference) {
        unbind(Redirection.class, reference);
    }

    /** A bundle must not finish stopping while a port still runs its code. */
    static void await(CompletableFuture<Void> ports) {
        try {
            ports.get(SETTLE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("A port did not follow a change within {} s", SETTLE_SECONDS, e);
        }
    }

    private <T> void bindProtocol(Class<T> role, ProtocolSlot<T> slot, T protocol, ServiceReference<T> reference) {
        bind(role, protocol, reference, (service, about) -> {
            Runnable withdraw = whiteboard.addProtocol(slot, service, about);
            return () -> {
                withdraw.run();
                await(core.settled());
            };
        });
    }

    private <T> void bind(
            Class<T> role, T service, ServiceReference<T> reference, BiFunction<T, Publication, Runnable> add) {
        Map<String, Object> properties = FrameworkUtil.asMap(reference.getProperties());
        Bundle bundle = context.getBundle(Publication.bundleIdOf(properties));
        String origin = bundle == null ? "" : bundle.getSymbolicName() + "/" + bundle.getVersion();
        Publication about = Publication.of(service, properties, origin);
        withdrawals.put(new Binding(role, reference), add.apply(service, about));
    }

    private void unbind(Class<?> role, ServiceReference<?> reference) {
        Optional.ofNullable(withdrawals.remove(new Binding(role, reference))).ifPresent(Runnable::run);
    }

    /** One service can be published in several roles. */
    private record Binding(Class<?> role, ServiceReference<?> reference) {}
}
