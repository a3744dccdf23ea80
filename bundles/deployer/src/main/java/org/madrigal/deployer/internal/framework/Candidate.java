package org.madrigal.deployer.internal.framework;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.api.internal.upgrade.Upgrades.Upgrade;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A new version, installed beside the old one. The steps are {@link #start}, {@link #commit} and {@link #close}, which
 * uninstalls whichever of the two does not serve.
 */
public final class Candidate implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Candidate.class);
    private static final long NO_BUNDLE = -1;

    /** How long after its start a version may take to publish what the old one had. */
    private static final Duration PUBLISH_LIMIT = Duration.ofSeconds(5);

    private static final Duration PUBLISH_POLL = Duration.ofMillis(20);

    private final Installer installer;
    private final Bundle bundle;
    private final @Nullable Bundle old;
    private final SideBySide sideBySide;
    private @Nullable Upgrade upgrade;
    private boolean stoppedOld;
    private boolean committed;

    Candidate(Installer installer, Bundle bundle, @Nullable Bundle old, SideBySide sideBySide) {
        this.installer = installer;
        this.bundle = bundle;
        this.old = old;
        this.sideBySide = sideBySide;
    }

    public Bundle bundle() {
        return bundle;
    }

    /** Starts the new version with its agents standing by, and checks that it came up. */
    public void start() throws Refusal, IOException, InterruptedException {
        if (Bundles.isFragment(bundle)) {
            return;
        }
        boolean hadAgents = old != null && Bundles.hasAgents(old);
        List<String> hadComponents = old == null ? List.of() : installer.components.satisfied(old);
        // A bundle with no agents has no hand-over to wait for, and may hold a socket or a lock that its successor
        // needs.
        if (old != null && !hadAgents && Bundles.isStarted(old) && installer.resolve(bundle)) {
            stoppedOld = true;
            installer.lifecycle.stop(old);
        }
        if (old != null) {
            copyDataArea(old);
        }
        long oldId = old == null ? NO_BUNDLE : old.getBundleId();
        upgrade = installer
                .upgrades
                .get()
                .map(core -> core.begin(oldId, bundle.getBundleId()))
                .orElse(null);
        installer.lifecycle.start(bundle);
        awaitPublished(hadAgents, hadComponents);
        installer.checkNoneLeftOut(bundle);
    }

    /**
     * Makes the new version the one that serves, now and after a restart.
     *
     * @return one line for each agent whose state was lost
     */
    public List<String> commit(boolean evenWithoutState) throws Refusal {
        List<String> lostState = List.of();
        try {
            if (upgrade != null && evenWithoutState) {
                lostState = upgrade.commitEvenWithoutState();
            } else if (upgrade != null) {
                upgrade.commit();
            }
        } catch (UpgradeRefusedException e) {
            throw new Refusal(Fault.CODE, String.valueOf(e.getMessage()));
        }
        committed = true;
        startAtBoot();
        return lostState;
    }

    @Override
    public void close() {
        sideBySide.close();
        Runnable endUpgrade = upgrade == null ? () -> {} : upgrade::close;
        if (!committed) {
            installer.retire(bundle, endUpgrade);
            if (stoppedOld && old != null) {
                installer.startIfDown(old);
            }
            return;
        }
        if (old == null) {
            endUpgrade.run();
        } else {
            installer.retire(old, endUpgrade);
        }
        installer.attach(bundle);
    }

    private void awaitPublished(boolean hadAgents, List<String> hadComponents) throws Refusal, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            installer.components.checkNoneFailed(bundle);
            Optional<String> missing = missing(hadAgents, hadComponents);
            if (missing.isEmpty()) {
                return;
            }
            if (System.nanoTime() - start > PUBLISH_LIMIT.toNanos()) {
                throw new Refusal(Fault.CODE, missing.get());
            }
            Thread.sleep(PUBLISH_POLL.toMillis());
        }
    }

    /** A component may well wait for a port or a configuration. That is a fault only if the old version did not. */
    private Optional<String> missing(boolean hadAgents, List<String> hadComponents) {
        if (hadAgents && !Bundles.hasAgents(bundle)) {
            return installer
                    .components
                    .waiting(bundle, name -> true)
                    .or(() -> Optional.of("it publishes no agent, and the old version does"));
        }
        return installer.components.waiting(bundle, hadComponents::contains);
    }

    /** On a started bundle this runs none of its code. */
    private void startAtBoot() {
        try {
            if (!Bundles.isFragment(bundle)) {
                bundle.start(Bundle.START_ACTIVATION_POLICY);
            }
        } catch (BundleException | IllegalStateException e) {
            LOG.warn("Cannot mark {} to start at boot", Bundles.label(bundle), e);
        }
    }

    /** An update in place keeps a bundle's private files, so a new bundle gets a copy of them. */
    private void copyDataArea(Bundle from) throws IOException {
        File source = from.getDataFile("");
        File target = bundle.getDataFile("");
        if (source == null || target == null) {
            return;
        }
        try (Stream<Path> files = Files.walk(source.toPath())) {
            for (Path file : files.skip(1).toList()) {
                Path copy = target.toPath().resolve(source.toPath().relativize(file));
                Files.copy(file, copy, COPY_ATTRIBUTES, REPLACE_EXISTING, NOFOLLOW_LINKS);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
