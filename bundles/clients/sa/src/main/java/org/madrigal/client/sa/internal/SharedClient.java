package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.KeyCheck;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Unsigned;
import org.madrigal.wire.sa.InformInfo;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.AttributeType;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the clients of all bundles share: the holds, the listeners and what is known of each port's SA. */
@Component(
        service = {SharedClient.class, PortListener.class},
        immediate = true,
        configurationPid = "org.madrigal.client.sa")
@Designate(ocd = SharedClient.Settings.class)
@Serves(name = "sa-client", nonBlocking = true)
public final class SharedClient implements PortListener {
    static final int CHECK_SECONDS = 60;
    private static final Logger LOG = LoggerFactory.getLogger(SharedClient.class);
    private static final long LAST_RELEASE_SECONDS = 2;

    private final HoldTable holds;
    private final ReportAgent reports;
    private final Set<RenewingHold<?>> open = ConcurrentHashMap.newKeySet();

    /** The keys' names start with a dot, which keeps them out of the service's properties. */
    @ObjectClassDefinition(name = "Madrigal SA client", description = "Keys, and how often holds are renewed")
    @interface Settings {
        @AttributeDefinition(
                name = "SA key",
                description = "The SM_Key of queries that have none of their own",
                type = AttributeType.PASSWORD)
        @CheckedBy(KeyCheck.class)
        String _saKey() default "0";

        @AttributeDefinition(
                name = "M_Key",
                description = "The local port's M_Key, to read where its SM is",
                type = AttributeType.PASSWORD)
        @CheckedBy(KeyCheck.class)
        String _mKey() default "0";

        @AttributeDefinition(
                description = "Seconds between renewals, which find a restart that raised no event",
                min = "1")
        int checkSeconds() default CHECK_SECONDS;
    }

    @Activate
    public SharedClient(BundleContext context) {
        this((agent, properties) ->
                context.registerService(MadAgent.class, agent, FrameworkUtil.asDictionary(properties))::unregister);
    }

    /** For use with no container. The function publishes an agent, and returns the action that withdraws it. */
    public SharedClient(BiFunction<MadAgent, Map<String, ?>, Runnable> publisher) {
        this(new ThreadLoop("madrigal-sa"), Workers.SHARED, publisher);
    }

    /**
     * A client with no holds yet.
     *
     * @param loop owns the state of all holds
     * @param workers run others' code: listeners, and the continuations of callers
     */
    public SharedClient(EventLoop loop, Executor workers, BiFunction<MadAgent, Map<String, ?>, Runnable> publisher) {
        holds = new HoldTable(loop, workers);
        reports = new ReportAgent(loop, workers, publisher::apply);
    }

    @Activate
    @Modified
    void configure(Settings settings) {
        configure(settings._saKey(), settings._mKey(), settings.checkSeconds());
    }

    void configure(String saKey, String mKey, int checkSeconds) {
        if (checkSeconds < 1) {
            throw new IllegalArgumentException("checkSeconds must be at least 1, not " + checkSeconds);
        }
        holds.transactions().useKeys(Unsigned.parse(".saKey", saKey), Unsigned.parse(".mKey", mKey));
        holds.checkEvery(Duration.ofSeconds(checkSeconds));
    }

    /** Waits briefly for the last releases, since this bundle's requests are cancelled once it has stopped. */
    @Deactivate
    public void close() throws InterruptedException {
        try {
            CompletableFuture.allOf(open.stream().map(RenewingHold::release).toArray(CompletableFuture<?>[]::new))
                    .get(LAST_RELEASE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Stopping, though the SA has not confirmed every release");
        } finally {
            reports.close();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addPort(MadPort port) {
        holds.addPort(port);
    }

    void removePort(MadPort port) {
        holds.removePort(port);
        reports.forget(port.uri());
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addListener(ReportListener listener) {
        reports.add(listener);
    }

    public void removeListener(ReportListener listener) {
        reports.remove(listener);
    }

    @Override
    public void changed(MadPort port, PortEvent event) {
        if (event == PortEvent.LINK_CHANGED) {
            return;
        }
        PortId id = PortId.of(port);
        holds.transactions().reset(id);
        holds.restore(id);
        if (event == PortEvent.SM_CHANGED || event == PortEvent.CLIENT_REREGISTER) {
            reports.managerChanged(id);
        }
    }

    <T> CompletableFuture<T> send(MadPort port, Request<T> request) {
        return holds.transactions().send(port, request);
    }

    <A extends Attribute<A>> RenewingHold<A> hold(MadPort port, HoldKind<A> kind) {
        return holds.hold(port, kind, () -> {}).keptIn(open);
    }

    RenewingHold<InformInfo> subscribe(MadPort port, Subscription subscription, ReportListener listener) {
        Runnable stop = reports.listen(port, subscription.inform(), listener);
        try {
            return subscribe(port, subscription).atEnd(stop);
        } catch (RuntimeException e) {
            stop.run();
            throw e;
        }
    }

    RenewingHold<InformInfo> subscribe(MadPort port, Subscription subscription) {
        Runnable forget = reports.expect(port, subscription.inform());
        try {
            return holds.hold(port, subscription, () -> reports.missed(port))
                    .keptIn(open)
                    .atEnd(forget);
        } catch (IllegalStateException full) {
            forget.run();
            throw full;
        }
    }
}
