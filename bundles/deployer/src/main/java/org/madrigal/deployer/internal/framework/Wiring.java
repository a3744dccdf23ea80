package org.madrigal.deployer.internal.framework;

import static org.osgi.framework.namespace.HostNamespace.HOST_NAMESPACE;
import static org.osgi.framework.namespace.PackageNamespace.PACKAGE_NAMESPACE;
import static org.osgi.resource.Namespace.EFFECTIVE_RESOLVE;
import static org.osgi.resource.Namespace.REQUIREMENT_EFFECTIVE_DIRECTIVE;
import static org.osgi.resource.Namespace.REQUIREMENT_FILTER_DIRECTIVE;
import static org.osgi.resource.Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE;
import static org.osgi.resource.Namespace.RESOLUTION_MANDATORY;
import static org.osgi.resource.Namespace.RESOLUTION_OPTIONAL;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which bundles need which, and the refreshes that follow from a change. */
final class Wiring {
    private static final Logger LOG = LoggerFactory.getLogger(Wiring.class);
    private static final Duration REFRESH_LIMIT = Duration.ofSeconds(30);

    private final FrameworkWiring framework;

    Wiring(BundleContext context) {
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
    }

    boolean resolve(Bundle bundle) {
        return framework.resolveBundles(List.of(bundle));
    }

    /** The first thing that the bundle needs and no bundle offers. */
    Optional<String> missing(Bundle bundle) {
        return bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
                .filter(requirement -> is(RESOLUTION_MANDATORY, requirement))
                .filter(requirement -> providers(requirement).findAny().isEmpty())
                .findFirst()
                .map(Wiring::describe);
    }

    /** A bundle that would no longer resolve without this one, with what it needs. */
    Optional<String> dependentOn(Bundle leaving) {
        BundleWiring wiring = leaving.adapt(BundleWiring.class);
        return (wiring == null ? Stream.<BundleWire>of() : wiring.getProvidedWires(null).stream())
                .filter(wire -> !wire.getRequirer().getBundle().equals(leaving))
                .map(BundleWire::getRequirement)
                .filter(requirement -> is(RESOLUTION_MANDATORY, requirement))
                .filter(requirement -> providers(requirement).allMatch(leaving::equals))
                .findFirst()
                .map(need -> Bundles.label(need.getRevision().getBundle()) + " needs " + describe(need));
    }

    /** The bundles that a refresh of this one would restart. */
    List<Bundle> dependents(Bundle bundle) {
        return framework.getDependencyClosure(List.of(bundle)).stream()
                .filter(other -> !other.equals(bundle))
                .toList();
    }

    Stream<Bundle> hosts(Bundle fragment) {
        return fragment.adapt(BundleRevision.class).getDeclaredRequirements(HOST_NAMESPACE).stream()
                .flatMap(this::providers);
    }

    /** Whether the provider offers an optional import that the importer was resolved without. */
    boolean wouldGainFrom(Bundle importer, Bundle provider) {
        BundleWiring wiring = importer.adapt(BundleWiring.class);
        if (wiring == null || importer.equals(provider)) {
            return false;
        }
        List<BundleRequirement> met = wiring.getRequiredWires(PACKAGE_NAMESPACE).stream()
                .map(BundleWire::getRequirement)
                .toList();
        return wiring.getRevision().getDeclaredRequirements(PACKAGE_NAMESPACE).stream()
                .filter(wanted -> is(RESOLUTION_OPTIONAL, wanted) && !met.contains(wanted))
                .anyMatch(wanted -> providers(wanted).anyMatch(provider::equals));
    }

    /** Restarts these bundles and all that depend on them, with new wires. */
    void refresh(Collection<Bundle> bundles) {
        if (bundles.isEmpty()) {
            return;
        }
        // A refresh stops all the bundles first, and would then wait for the one that hangs.
        Optional<Bundle> hanging = framework.getDependencyClosure(bundles).stream()
                .filter(Bundles::isChanging)
                .findFirst();
        if (hanging.isPresent()) {
            LOG.warn(
                    "The importers of {} keep their old classes, since {} hangs",
                    bundles,
                    Bundles.label(hanging.get()));
            return;
        }
        var done = new CountDownLatch(1);
        framework.refreshBundles(bundles, event -> done.countDown());
        try {
            if (!done.await(REFRESH_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                LOG.warn("The refresh of {} is still running after {} s", bundles, REFRESH_LIMIT.toSeconds());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Stream<Bundle> providers(BundleRequirement requirement) {
        return framework.findProviders(requirement).stream()
                .map(BundleCapability::getRevision)
                .map(BundleRevision::getBundle)
                .filter(bundle -> bundle.getState() != Bundle.UNINSTALLED);
    }

    private static boolean is(String resolution, BundleRequirement requirement) {
        return directive(requirement, REQUIREMENT_EFFECTIVE_DIRECTIVE, EFFECTIVE_RESOLVE)
                        .equals(EFFECTIVE_RESOLVE)
                && directive(requirement, REQUIREMENT_RESOLUTION_DIRECTIVE, RESOLUTION_MANDATORY)
                        .equals(resolution);
    }

    private static String describe(BundleRequirement requirement) {
        return directive(requirement, REQUIREMENT_FILTER_DIRECTIVE, requirement.getNamespace());
    }

    private static String directive(BundleRequirement requirement, String name, String otherwise) {
        return requirement.getDirectives().getOrDefault(name, otherwise);
    }
}
