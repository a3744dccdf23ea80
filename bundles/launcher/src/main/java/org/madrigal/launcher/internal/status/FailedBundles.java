package org.madrigal.launcher.internal.status;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.internal.upgrade.Deployments;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.startlevel.FrameworkStartLevel;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.resource.Namespace;
import org.osgi.resource.Requirement;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** The bundles that should run and do not, or whose components failed. A bundle that somebody stopped has not failed. */
@Component(immediate = true)
public final class FailedBundles implements ProblemSource {
    private final BundleContext context;
    private final Bundle framework;
    private final ServiceComponentRuntime components;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Deployments deployments;

    @Activate
    public FailedBundles(BundleContext context, @Reference ServiceComponentRuntime components) {
        this.context = context;
        this.components = components;
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
    }

    @Override
    public List<InstanceProblem> problems() {
        return Arrays.stream(context.getBundles())
                .flatMap(bundle -> causes(bundle)
                        .map(cause -> new InstanceProblem(
                                InstanceProblem.Kind.FAILED_BUNDLE,
                                Objects.requireNonNullElse(bundle.getSymbolicName(), "bundle " + bundle.getBundleId()),
                                bundle.getLocation(),
                                cause)))
                .toList();
    }

    @Override
    public boolean judgesSettings() {
        return false;
    }

    private Stream<String> causes(Bundle bundle) {
        try {
            return switch (bundle.getState()) {
                case Bundle.ACTIVE -> failedComponents(bundle);
                case Bundle.INSTALLED -> shouldRun(bundle) ? Stream.of(unresolved(bundle)) : Stream.empty();
                case Bundle.RESOLVED ->
                    shouldRun(bundle) && !isUpgrading() ? Stream.of("it did not start; see the log") : Stream.empty();
                default -> Stream.empty();
            };
        } catch (IllegalArgumentException | IllegalStateException uninstalledMeanwhile) {
            return Stream.empty();
        }
    }

    /** A bundle is resolved for a moment as it is started or refreshed. */
    private boolean isUpgrading() {
        return Optional.ofNullable(deployments)
                .filter(deployer -> !deployer.isSettled())
                .isPresent();
    }

    private boolean shouldRun(Bundle bundle) {
        BundleStartLevel start = bundle.adapt(BundleStartLevel.class);
        return start.isPersistentlyStarted()
                && start.getStartLevel()
                        < framework.adapt(FrameworkStartLevel.class).getStartLevel();
    }

    private String unresolved(Bundle bundle) {
        BundleRevision revision = bundle.adapt(BundleRevision.class);
        List<Requirement> requirements = revision == null ? List.of() : revision.getRequirements(null);
        String missing = requirements.stream()
                .filter(this::isUnmet)
                .map(requirement -> requirement
                        .getDirectives()
                        .getOrDefault(Namespace.REQUIREMENT_FILTER_DIRECTIVE, requirement.getNamespace()))
                .collect(joining(", "));
        return missing.isEmpty() ? "it cannot be resolved; see the log" : "no bundle provides " + missing;
    }

    private boolean isUnmet(Requirement requirement) {
        var directives = requirement.getDirectives();
        return directives
                        .getOrDefault(Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE, Namespace.RESOLUTION_MANDATORY)
                        .equals(Namespace.RESOLUTION_MANDATORY)
                && directives
                        .getOrDefault(Namespace.REQUIREMENT_EFFECTIVE_DIRECTIVE, Namespace.EFFECTIVE_RESOLVE)
                        .equals(Namespace.EFFECTIVE_RESOLVE)
                && framework
                        .adapt(FrameworkWiring.class)
                        .findProviders(requirement)
                        .isEmpty();
    }

    private Stream<String> failedComponents(Bundle bundle) {
        return components.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> components.getComponentConfigurationDTOs(description).stream())
                .filter(component -> component.state == ComponentConfigurationDTO.FAILED_ACTIVATION)
                .map(component -> component.description.name + " failed to start: " + rootCause(component.failure))
                .distinct();
    }

    private static String rootCause(String stackTrace) {
        return stackTrace
                .lines()
                .reduce((cause, line) -> line.startsWith("Caused by: ") ? line.replaceFirst("Caused by: ", "") : cause)
                .orElse("see the log");
    }
}
