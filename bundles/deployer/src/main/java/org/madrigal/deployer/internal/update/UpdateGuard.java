package org.madrigal.deployer.internal.update;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.deployer.internal.framework.Bundles;
import org.madrigal.deployer.internal.framework.Components;
import org.madrigal.deployer.internal.framework.Health;
import org.madrigal.deployer.internal.framework.Lifecycle;
import org.madrigal.deployer.internal.framework.Refusal;
import org.madrigal.runtime.internal.hosting.Workers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * OSGi stops a bundle before it updates it, and lets nobody veto the update. So this copies a bundle with agents as it
 * stops, and updates it back to the copy if the new version is broken. The core holds its requests and state meanwhile.
 */
@Component(immediate = true, service = ProblemSource.class)
public final class UpdateGuard implements ProblemSource {
    private static final Logger LOG = LoggerFactory.getLogger(UpdateGuard.class);

    /** An update is judged once no bundle has changed for this long, since a feature updates several and then starts them. */
    private static final Duration QUIET = Duration.ofMillis(500);

    private static final Duration START_LIMIT = Duration.ofSeconds(30);

    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> Workers.newThread("madrigal-update-guard", task));
    private final SynchronousBundleListener bundleListener = this::bundleChanged;
    private final ServiceListener agentListener = this::agentChanged;
    private final Map<Bundle, Stopped> stopped = new ConcurrentHashMap<>();
    private final Map<Bundle, InstanceProblem> undone = new ConcurrentHashMap<>();
    private final BundleContext context;
    private final Bundle framework;
    private final Lifecycle lifecycle;
    private final Health health;
    private @Nullable Future<?> nextCheck;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Platform platform;

    /** The last version of a bundle that is known to have served, and whether an update has replaced it. */
    private static final class Stopped {
        final byte[] jar;
        final boolean updated;

        Stopped(byte[] jar, boolean updated) {
            this.jar = jar;
            this.updated = updated;
        }
    }

    @Activate
    public UpdateGuard(BundleContext context, @Reference ServiceComponentRuntime runtime)
            throws InvalidSyntaxException {
        this.context = context;
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
        lifecycle = new Lifecycle(context, START_LIMIT);
        health = new Health(lifecycle, new Components(runtime), () -> Optional.ofNullable(platform));
        thread.setRemoveOnCancelPolicy(true);
        thread.setKeepAliveTime(Workers.IDLE_SECONDS, TimeUnit.SECONDS);
        thread.allowCoreThreadTimeOut(true);
        context.addBundleListener(bundleListener);
        context.addServiceListener(
                agentListener,
                Bundles.AGENT_TYPES.stream()
                        .map(type -> "(objectClass=" + type + ")")
                        .collect(Collectors.joining("", "(|", ")")));
    }

    @Deactivate
    synchronized void close() {
        context.removeServiceListener(agentListener);
        context.removeBundleListener(bundleListener);
        thread.shutdownNow();
    }

    @Override
    public List<InstanceProblem> problems() {
        return List.copyOf(undone.values());
    }

    private void agentChanged(ServiceEvent event) {
        Bundle bundle = event.getServiceReference().getBundle();
        if (bundle == null || bundle.getState() != Bundle.STOPPING || framework.getState() != Bundle.ACTIVE) {
            return;
        }
        try {
            // A new entry, so that a check that is under way does not drop the copy.
            Stopped earlier = stopped.get(bundle);
            stopped.put(
                    bundle,
                    earlier == null
                            ? new Stopped(BundleCopy.of(bundle), false)
                            : new Stopped(earlier.jar, earlier.updated));
        } catch (IOException e) {
            LOG.warn("An update of {} could not be undone: {}", Bundles.label(bundle), e.getMessage());
        }
    }

    private void bundleChanged(BundleEvent event) {
        Bundle bundle = event.getBundle();
        if (event.getType() == BundleEvent.UPDATED) {
            undone.remove(bundle);
            stopped.computeIfPresent(bundle, (key, before) -> new Stopped(before.jar, true));
        } else if (event.getType() == BundleEvent.UNINSTALLED) {
            undone.remove(bundle);
            stopped.remove(bundle);
        }
        if (!stopped.isEmpty()) {
            checkWhenQuiet();
        }
    }

    private synchronized void checkWhenQuiet() {
        if (nextCheck != null) {
            nextCheck.cancel(false);
        }
        if (!thread.isShutdown()) {
            nextCheck = thread.schedule(() -> stopped.forEach(this::check), QUIET.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void check(Bundle bundle, Stopped before) {
        if (bundle.getState() == Bundle.STOPPING || (before.updated && bundle.getState() == Bundle.STARTING)) {
            // Its next event brings another check.
            return;
        }
        Optional<Refusal> fault = before.updated ? health.faultOf(bundle) : Optional.empty();
        if (fault.isPresent() && stopped.get(bundle) == before) {
            undo(bundle, before.jar, fault.get());
        } else {
            stopped.remove(bundle, before);
        }
    }

    private void undo(Bundle bundle, byte[] jar, Refusal why) {
        String refused = Bundles.label(bundle);
        String outcome;
        try {
            bundle.update(new ByteArrayInputStream(jar));
            if (Bundles.isDown(bundle)) {
                lifecycle.start(bundle);
            }
            outcome = Bundles.label(bundle) + " was put back";
        } catch (BundleException | Refusal | IllegalStateException e) {
            outcome = "the old version could not be put back: " + e.getMessage();
        }
        stopped.remove(bundle);
        String cause = "the update to " + refused + " failed: " + why.reason() + "; " + outcome;
        LOG.warn("Refused an update: {}", cause);
        if (bundle.getState() != Bundle.UNINSTALLED) {
            undone.put(
                    bundle,
                    new InstanceProblem(
                            InstanceProblem.Kind.REFUSED_JAR,
                            bundle.getSymbolicName(),
                            bundle.getLocation().split("#", 2)[0],
                            cause));
        }
    }
}
