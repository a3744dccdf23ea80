package org.madrigal.deployer.internal.framework;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Installs and uninstalls the bundles of deploy/. Such a bundle's location is the URL of its jar there, so that listings
 * name that file, with a fragment that tells the versions apart.
 */
public final class Installer {
    private static final Logger LOG = LoggerFactory.getLogger(Installer.class);
    private static final String MARK = "#deployed-";

    private final BundleContext context;
    private final Wiring wiring;
    private final Health health;
    private final Supplier<List<LeftOutServices>> whiteboards;

    final Lifecycle lifecycle;
    final Components components;

    /** Empty while the core is not running. */
    final Supplier<Optional<Upgrades>> upgrades;

    public Installer(
            BundleContext context,
            Lifecycle lifecycle,
            Components components,
            Health health,
            Supplier<Optional<Upgrades>> upgrades,
            Supplier<List<LeftOutServices>> whiteboards) {
        this.whiteboards = whiteboards;
        this.health = health;
        this.context = context;
        wiring = new Wiring(context);
        this.lifecycle = lifecycle;
        this.components = components;
        this.upgrades = upgrades;
    }

    /** Installs a version of a file in deploy/ beside the one that runs, and does not start it. */
    public Candidate install(BundleJar jar, Path deployedAs, @Nullable Bundle running) throws Refusal {
        if (jar.symbolicName().equals(context.getBundle().getSymbolicName())) {
            throw new Refusal(Fault.JAR, "the deployer cannot replace itself: use bundle:update");
        }
        String url = deployedAs.toFile().toURI().toString();
        String location = url + MARK + UUID.randomUUID().toString().substring(0, 8);
        Bundle old = running == null ? installedByOthers(jar, url) : running;
        var sideBySide = new SideBySide(
                context,
                location,
                bundle -> bundle.equals(old) || bundle.getLocation().startsWith(url + MARK));
        try (InputStream content = Files.newInputStream(jar.file())) {
            Bundle bundle = context.installBundle(location, content);
            if (old != null) {
                bundle.adapt(BundleStartLevel.class)
                        .setStartLevel(old.adapt(BundleStartLevel.class).getStartLevel());
            }
            return new Candidate(this, bundle, old, sideBySide);
        } catch (BundleException | IOException | RuntimeException e) {
            sideBySide.close();
            throw refusal(jar, e);
        }
    }

    /** Refuses to replace a bundle with agents while nothing could check their successors. */
    public void requireCoreFor(Bundle running) throws Refusal {
        if (upgrades.get().isEmpty() && Bundles.hasAgents(running)) {
            throw new Refusal(Fault.CORE, "the core is not running, so the jar waits for it");
        }
    }

    /** The bundles that use this one's classes, and work. */
    public List<Bundle> workingImporters(Bundle library) {
        return wiring.dependents(library).stream()
                .filter(importer -> importer.getState() == Bundle.ACTIVE
                        && health.faultOf(importer).isEmpty())
                .toList();
    }

    /** Why the first of these bundles no longer works, now that it has been restarted on another library. */
    public Optional<String> breakageOf(List<Bundle> importers) {
        return importers.stream()
                .filter(importer -> importer.getState() != Bundle.UNINSTALLED)
                .flatMap(importer -> health.faultOf(importer).stream()
                        .map(fault -> "it breaks " + Bundles.label(importer) + ": " + fault.reason()))
                .findFirst();
    }

    public @Nullable Bundle bundleAt(String location) {
        return context.getBundle(location);
    }

    /** Uninstalls a deployed bundle. Those that depend on it stop. */
    public void uninstall(Bundle bundle) {
        List<Bundle> stale = wiring.dependents(bundle).isEmpty() ? List.of() : List.of(bundle);
        lifecycle.uninstall(bundle, () -> {});
        wiring.refresh(stale);
    }

    /** Uninstalls the versions that a crash in an upgrade left behind. */
    public void uninstallAllBut(Set<String> locations) {
        deployed().filter(bundle -> !locations.contains(bundle.getLocation())).forEach(this::uninstall);
    }

    /** Starts a bundle again that is down for want of another. */
    public void startIfDown(Bundle bundle) {
        try {
            if (Bundles.isDown(bundle)) {
                lifecycle.start(bundle);
            }
        } catch (Refusal e) {
            LOG.warn("{} is down: {}", Bundles.label(bundle), e.reason());
        }
    }

    /** A value that changes when a bundle is installed, updated or uninstalled. */
    public List<String> fingerprint() {
        return Stream.of(context.getBundles())
                .map(bundle -> bundle.getBundleId() + "@" + bundle.getLastModified())
                .toList();
    }

    /** Refuses a bundle with a command, a check or attribute types that could not be taken. */
    void checkNoneLeftOut(Bundle bundle) throws Refusal {
        Optional<InstanceProblem> leftOut = whiteboards.get().stream()
                .flatMap(whiteboard -> whiteboard.problems().stream())
                .filter(problem -> problem.source().equals(bundle.getLocation()))
                .findFirst();
        if (leftOut.isPresent()) {
            throw new Refusal(Fault.CODE, leftOut.get().cause());
        }
    }

    boolean resolve(Bundle bundle) {
        return wiring.resolve(bundle);
    }

    /** Uninstalls one version. Bundles that use it move to the other, unless one of them would then be unresolved. */
    void retire(Bundle version, Runnable afterwards) {
        Optional<String> dependent = wiring.dependentOn(version);
        dependent.ifPresent(need ->
                LOG.warn("The classes of {} stay in use until a restart, since {}", Bundles.label(version), need));
        List<Bundle> stale =
                dependent.isEmpty() && !wiring.dependents(version).isEmpty() ? List.of(version) : List.of();
        lifecycle.uninstall(version, afterwards);
        wiring.refresh(stale);
    }

    /** Refreshes the hosts of a new fragment, and the deployed bundles whose optional imports a new bundle offers. */
    void attach(Bundle added) {
        Stream<Bundle> hosts = wiring.hosts(added).filter(host -> host.getState() != Bundle.INSTALLED);
        wiring.refresh(Stream.concat(hosts, deployed().filter(importer -> wiring.wouldGainFrom(importer, added)))
                .toList());
    }

    private Stream<Bundle> deployed() {
        return Stream.of(context.getBundles()).filter(Installer::isDeployed);
    }

    private static boolean isDeployed(Bundle bundle) {
        return bundle.getLocation().contains(MARK);
    }

    /** What FileInstall made of this file, or else the bundle that FileInstall would have updated with it. */
    private @Nullable Bundle installedByOthers(BundleJar jar, String url) {
        return Optional.ofNullable(context.getBundle(url))
                .or(() -> namesakes(jar).filter(bundle -> !isDeployed(bundle)).findFirst())
                .orElse(null);
    }

    private Stream<Bundle> namesakes(BundleJar jar) {
        return Stream.of(context.getBundles())
                .filter(bundle -> jar.symbolicName().equals(bundle.getSymbolicName())
                        && jar.version().equals(bundle.getVersion()));
    }

    private Refusal refusal(BundleJar jar, Exception failure) {
        if (failure instanceof BundleException e && e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR) {
            String other = namesakes(jar).map(Bundle::getLocation).findFirst().orElse("another bundle");
            return new Refusal(Fault.WIRING, "it has the same symbolic name and version as " + other);
        }
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return cause instanceof IOException disk
                ? Refusal.of(disk)
                : new Refusal(Fault.JAR, "it cannot be installed: " + Causes.describe(cause));
    }
}
