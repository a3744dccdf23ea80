package org.madrigal.shell.internal;

import static org.osgi.framework.namespace.PackageNamespace.PACKAGE_NAMESPACE;
import static org.osgi.resource.Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE;
import static org.osgi.resource.Namespace.RESOLUTION_OPTIONAL;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refreshes the shell when a bundle that some of its commands need starts after it, since optional imports are wired
 * only once. The shell exports nothing, so the refresh goes no further and closes no port.
 *
 * <p>Dynamic imports would not do: once a command has failed to link, the JVM fails it for good.
 */
@Component(
        immediate = true,
        service = {})
public final class LateBundles {
    private static final Logger LOG = LoggerFactory.getLogger(LateBundles.class);
    private static final long REFRESH_SECONDS = 30;

    private final BundleContext context;
    private final Bundle shell;
    private final FrameworkWiring framework;

    /** Synchronous, so that the commands work by the time that {@code feature:install} returns. */
    private final SynchronousBundleListener listener = this::changed;

    @Activate
    public LateBundles(BundleContext context) {
        this.context = context;
        shell = context.getBundle();
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
        context.addBundleListener(listener);
    }

    @Deactivate
    void close() {
        context.removeBundleListener(listener);
    }

    private void changed(BundleEvent event) {
        if (event.getType() == BundleEvent.STARTED && bringsAMissingPackage(event.getBundle())) {
            LOG.info("Refreshing the shell for {}", event.getBundle().getSymbolicName());
            refresh();
        }
    }

    private boolean bringsAMissingPackage(Bundle bundle) {
        BundleWiring theirs = bundle.adapt(BundleWiring.class);
        BundleWiring ours = shell.adapt(BundleWiring.class);
        if (theirs == null || ours == null) {
            return false;
        }
        List<BundleRequirement> met = ours.getRequiredWires(PACKAGE_NAMESPACE).stream()
                .filter(wire -> wire.getProviderWiring().isCurrent())
                .map(BundleWire::getRequirement)
                .toList();
        return ours.getRevision().getDeclaredRequirements(PACKAGE_NAMESPACE).stream()
                .filter(wanted -> isOptional(wanted) && !met.contains(wanted))
                .anyMatch(wanted ->
                        theirs.getCapabilities(PACKAGE_NAMESPACE).stream().anyMatch(wanted::matches));
    }

    private static boolean isOptional(BundleRequirement requirement) {
        return RESOLUTION_OPTIONAL.equals(requirement.getDirectives().get(REQUIREMENT_RESOLUTION_DIRECTIVE));
    }

    private void refresh() {
        var done = new CountDownLatch(1);
        framework.refreshBundles(List.of(shell), event -> done.countDown());
        try {
            if (!done.await(REFRESH_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("The shell is still waiting for its refresh after {} s", REFRESH_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
