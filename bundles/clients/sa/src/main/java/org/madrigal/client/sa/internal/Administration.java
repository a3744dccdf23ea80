package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.client.sa.ReportListener;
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
        service = {Administration.class, PortListener.class},
        immediate = true,
        configurationPid = "org.madrigal.client.sa")
@Designate(ocd = Administration.Settings.class)
@Serves(name = "sa-client", nonBlocking = true)
public final class Administration implements PortListener {
    static final int CHECK_SECONDS = 60;
    private static final Logger LOG = LoggerFactory.getLogger(Administration.class);
    private static final long LAST_RELEASE_SECONDS = 2;

    private final Holdings holdings;
    private final Reports reports;
    private final Set<Holding<?>> open = ConcurrentHashMap.newKeySet();

    /** The keys' names start with a dot, which keeps them out of the service's properties. */
    @ObjectClassDefinition(name = "Madrigal SA client", description = "Keys, and how often holds are renewed")
    @interface Settings {
        @AttributeDefinition(
                name = "SA key",
                description = "The SM_Key of queries that have none of their own",
                type = AttributeType.PASSWORD)
        String _saKey() default "0";

        @AttributeDefinition(
                name = "M_Key",
                description = "The local port's M_Key, to read where its SM is",
                type = AttributeType.PASSWORD)
        String _mKey() default "0";

        @AttributeDefinition(
                description = "Seconds between renewals, which find a restart that raised no event",
                min = "1")
        int checkSeconds() default CHECK_SECONDS;
    }

    @Activate
    public Administration(BundleContext context) {
        this(
                new ThreadClock(),
                (agent, properties) -> context.registerService(
                        MadAgent.class, agent, FrameworkUtil.asDictionary(properties))::unregister);
    }

    Administration(Clock clock, Reports.Publisher publisher) {
        holdings = new Holdings(clock);
        reports = new Reports(clock, publisher);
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
        holdings.calls().useKeys(Unsigned.parse(".saKey", saKey), Unsigned.parse(".mKey", mKey));
        holdings.checkEvery(Duration.ofSeconds(checkSeconds));
    }

    /** Waits a little for the last leaves, since this bundle's requests are cancelled once it has stopped. */
    @Deactivate
    void close() throws InterruptedException {
        try {
            CompletableFuture.allOf(open.stream().map(Holding::release).toArray(CompletableFuture<?>[]::new))
                    .get(LAST_RELEASE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Stopping, though the SA has not confirmed every release");
        } finally {
            reports.close();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addPort(MadPort port) {
        holdings.addPort(port);
    }

    void removePort(MadPort port) {
        holdings.removePort(port);
        reports.forget(port.uri());
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addListener(ReportListener listener) {
        reports.add(listener);
    }

    void removeListener(ReportListener listener) {
        reports.remove(listener);
    }

    @Override
    public void changed(MadPort port, PortEvent event) {
        if (event != PortEvent.LINK_CHANGED) {
            holdings.calls().reset(port);
            holdings.restore(port);
        }
        if (event == PortEvent.SM_CHANGED || event == PortEvent.CLIENT_REREGISTER) {
            reports.managerChanged(port);
        }
    }

    <T> CompletableFuture<T> send(MadPort port, Request<T> request) {
        return holdings.calls().send(port, request);
    }

    <A extends Attribute<A>> Holding<A> hold(MadPort port, Terms<A> terms) {
        return holdings.hold(port, terms, () -> {}).keptIn(open);
    }

    Holding<InformInfo> subscribe(MadPort port, Subscription subscription) {
        Runnable forget = reports.expect(port, subscription.inform());
        try {
            return holdings.hold(port, subscription, () -> reports.missed(port))
                    .keptIn(open)
                    .atEnd(forget);
        } catch (IllegalStateException full) {
            forget.run();
            throw full;
        }
    }
}
