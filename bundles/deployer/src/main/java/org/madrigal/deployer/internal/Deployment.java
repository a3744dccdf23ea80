package org.madrigal.deployer.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.upgrade.Deployments.Rollback;
import org.madrigal.deployer.internal.framework.BundleJar;
import org.madrigal.deployer.internal.framework.Bundles;
import org.madrigal.deployer.internal.framework.Candidate;
import org.madrigal.deployer.internal.framework.Installer;
import org.madrigal.deployer.internal.framework.Refusal;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.madrigal.deployer.internal.store.History;
import org.madrigal.deployer.internal.store.VersionStore;
import org.madrigal.wire.Printable;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One jar in deploy/: the version of it that runs, those that are kept, and why the file was refused, if it was. */
final class Deployment {
    private static final Logger LOG = LoggerFactory.getLogger(Deployment.class);

    private final Path file;
    private final VersionStore store;
    private final Installer installer;
    private final int keptVersions;

    private History history;
    private @Nullable Bundle running;

    /** Differs from the running bundle's own time once {@code bundle:update} has put something else into it. */
    private long installedAt;

    /** The file's content when it was last read. */
    private String fileVersion = "";

    private boolean fileIsNew = true;
    private @Nullable Refusal refusal;

    /** What is left to do once a version is installed. */
    interface Activation {
        void run() throws InterruptedException;
    }

    Deployment(Path file, VersionStore store, Installer installer, int keptVersions) throws IOException {
        this.file = file;
        this.store = store;
        this.installer = installer;
        this.keptVersions = keptVersions;
        history = store.read();
        setRunning(installer.bundleAt(history.location()));
    }

    /** Writing a refused jar again, even unchanged, asks for another try. */
    void rewritten() {
        fileIsNew = true;
        history = history.withoutRefusal();
    }

    /** Whether the file is new, or what it was refused for may have passed. */
    boolean isDue(boolean surroundingsChanged) {
        if (fileIsNew || refusal == null) {
            return fileIsNew;
        }
        return switch (refusal.fault()) {
            case JAR -> false;
            case CODE -> surroundingsChanged && running().isEmpty();
            case WIRING -> surroundingsChanged;
            case DISK, CORE -> true;
        };
    }

    /** Installs the last good version if the framework has lost it, as after an upgrade of Madrigal. */
    Optional<Activation> installLastGood() {
        String version = history.lastGood();
        if (running().isPresent() || version.isEmpty() || (version.equals(readFileOrNothing()) && !isRefused())) {
            return Optional.empty();
        }
        try {
            Candidate candidate = install(version);
            return Optional.of(() -> {
                try (candidate) {
                    switchTo(candidate, history.withLocation(candidate.bundle().getLocation()), false);
                } catch (Refusal | IOException e) {
                    LOG.warn("The last good version of {} does not start: {}", name(), e.getMessage());
                }
            });
        } catch (Refusal | IOException e) {
            LOG.warn("The last good version of {} cannot be installed: {}", name(), e.getMessage());
            return Optional.empty();
        }
    }

    /** Installs the file beside the running version, unless it is that version or stands refused. */
    Optional<Activation> installFile() {
        fileIsNew = false;
        try {
            readFile();
            if (runsFile()) {
                refusal = null;
                remember(history.withoutRefusal());
            } else if (isRefused()) {
                refusal = new Refusal(Fault.JAR, history.cause());
            } else {
                if (running != null && running().isPresent()) {
                    installer.requireCoreFor(running);
                }
                fileVersion = store.add(file);
                Candidate candidate = install(fileVersion);
                return Optional.of(() -> upgradeTo(candidate));
            }
        } catch (Refusal e) {
            refuse(e);
        } catch (IOException e) {
            refuse(Refusal.of(e));
        }
        return Optional.empty();
    }

    Rollback rollBack() throws Refusal, IOException, InterruptedException {
        return rollBack("it was rolled back; write the jar again to deploy it");
    }

    /** Whether this jar came later than the other, or has yet to run. */
    boolean isNewerThan(Deployment other) {
        return running().isEmpty() || installedAt > other.installedAt;
    }

    /** Whether the other file holds this jar's bundle, in any version, or what this file held. */
    boolean isContinuedBy(Path other) {
        try {
            BundleJar.checkSize(other);
            return VersionStore.versionOf(other).equals(fileVersion.isEmpty() ? history.refused() : fileVersion)
                    || BundleJar.read(other).symbolicName().equals(symbolicName());
        } catch (Refusal | IOException e) {
            return false;
        }
    }

    void undeploy() {
        running().ifPresent(bundle -> {
            installer.uninstall(bundle);
            LOG.info("Undeployed {}", name());
        });
        try {
            store.delete();
        } catch (IOException e) {
            LOG.warn("Cannot delete the kept versions of {}: {}", name(), e.toString());
        }
    }

    Optional<Bundle> running() {
        return Optional.ofNullable(running).filter(bundle -> bundle.getState() != Bundle.UNINSTALLED);
    }

    String name() {
        return Printable.of(String.valueOf(file.getFileName()));
    }

    Optional<InstanceProblem> problem() {
        if (refusal == null && running != null && running().isEmpty()) {
            String cause = "its bundle was uninstalled; write the jar again to deploy it, or remove it";
            return Optional.of(new InstanceProblem(InstanceProblem.Kind.REFUSED_JAR, name(), file.toString(), cause));
        }
        String subject = running().map(Bundle::getSymbolicName).orElse(name());
        return Optional.ofNullable(refusal)
                .map(why -> new InstanceProblem(
                        InstanceProblem.Kind.REFUSED_JAR, subject, file.toString(), why.reason() + whatServes()));
    }

    private void upgradeTo(Candidate candidate) throws InterruptedException {
        try {
            List<Bundle> importers;
            try (candidate) {
                importers = running().map(installer::workingImporters).orElse(List.of());
                // One unfinished start may be a kill from outside. After two, the jar must not end every later run too.
                write(
                        history.starting().equals(fileVersion)
                                ? history.withRefusal(fileVersion, "the instance ended twice while it was starting")
                                : history.withStarting(fileVersion));
                String location = candidate.bundle().getLocation();
                switchTo(candidate, history.withServing(fileVersion, location, keptVersions), false);
                refusal = null;
            }
            // An importer can run on only one version of a library at a time, so it is tried after the commit.
            Optional<String> breakage = installer.breakageOf(importers);
            if (breakage.isPresent()) {
                LOG.warn("Taking {} back, since {}", name(), breakage.get());
                rollBack(breakage.get());
                installer
                        .breakageOf(importers)
                        .ifPresent(fault -> LOG.warn("With the earlier {} too, {}", name(), fault));
            }
        } catch (Refusal e) {
            refuse(e);
        } catch (IOException e) {
            refuse(Refusal.of(e));
        }
    }

    /** What {@code bundle:update} has put into the bundle is no kept version, so the one before it is the last good one. */
    private Rollback rollBack(String cause) throws Refusal, IOException, InterruptedException {
        boolean updated = running().isPresent() && !runsWhatWasInstalled();
        if (history.versions().size() < (updated ? 1 : 2)) {
            throw new Refusal(Fault.JAR, "no earlier version of it is kept");
        }
        String from = running().map(Bundles::label).orElse(name());
        History earlier = updated ? history : history.withoutLastGood();
        try (Candidate candidate = install(earlier.lastGood())) {
            History next = earlier.withLocation(candidate.bundle().getLocation());
            boolean isFile = fileVersion.equals(earlier.lastGood());
            List<String> lostState = switchTo(candidate, isFile ? next : next.withRefusal(fileVersion, cause), true);
            refusal = isFile ? null : new Refusal(Fault.JAR, cause);
            return new Rollback(name(), from, Bundles.label(candidate.bundle()), lostState);
        }
    }

    private String symbolicName() throws Refusal, IOException {
        return BundleJar.read(store.jar(history.lastGood())).symbolicName();
    }

    /** The history is on disk before the commit and renamed after it, so that nothing can fail once the new version serves. */
    private List<String> switchTo(Candidate candidate, History next, boolean evenWithoutState)
            throws Refusal, IOException, InterruptedException {
        store.prepare(next);
        candidate.start();
        List<String> lostState = candidate.commit(evenWithoutState);
        history = next;
        setRunning(candidate.bundle());
        LOG.info("Deployed {} from {}", Bundles.label(candidate.bundle()), name());
        try {
            store.commit();
            store.retain(history);
        } catch (IOException e) {
            LOG.warn("Cannot record the new version of {}: {}", name(), e.toString());
        }
        return lostState;
    }

    private void refuse(Refusal why) {
        if (refusal == null || !refusal.reason().equals(why.reason())) {
            LOG.warn("Refused {}: {}{}", name(), why.reason(), whatServes());
        }
        refusal = why;
        boolean lasting = running().isPresent() && (why.fault() == Fault.JAR || why.fault() == Fault.CODE);
        remember(lasting ? history.withRefusal(fileVersion, why.reason()) : history.withoutRefusal());
    }

    /** For what is safe to lose: a refusal that is not on disk is only found again after a restart. */
    private void remember(History next) {
        try {
            store.retain(next);
            if (!next.equals(store.read())) {
                write(next);
            }
        } catch (IOException e) {
            LOG.debug("Cannot write the history of {}", name(), e);
        }
        history = next;
    }

    private void write(History next) throws IOException {
        store.prepare(next);
        store.commit();
        history = next;
    }

    private Candidate install(String version) throws Refusal, IOException {
        return installer.install(
                BundleJar.read(store.jar(version)), file, running().orElse(null));
    }

    private void readFile() throws Refusal, IOException {
        fileVersion = "";
        BundleJar.checkSize(file);
        fileVersion = VersionStore.versionOf(file);
    }

    private String readFileOrNothing() {
        try {
            readFile();
        } catch (Refusal | IOException e) {
            LOG.debug("installFile will report why {} cannot be read", name(), e);
        }
        return fileVersion;
    }

    private boolean isRefused() {
        return fileVersion.equals(history.refused());
    }

    private boolean runsFile() {
        return fileVersion.equals(history.lastGood()) && runsWhatWasInstalled();
    }

    private boolean runsWhatWasInstalled() {
        return running()
                .filter(bundle -> bundle.getLastModified() == installedAt)
                .isPresent();
    }

    private void setRunning(@Nullable Bundle bundle) {
        running = bundle;
        installedAt = bundle == null ? 0 : bundle.getLastModified();
    }

    private String whatServes() {
        return running()
                .map(bundle -> "; the last good version is " + Bundles.label(bundle))
                .orElse("");
    }
}
