package org.madrigal.deployer.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.upgrade.Deployments.Rollback;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.deployer.internal.Deployment.Activation;
import org.madrigal.deployer.internal.folder.DeployFolder;
import org.madrigal.deployer.internal.folder.JarScanner;
import org.madrigal.deployer.internal.framework.Bundles;
import org.madrigal.deployer.internal.framework.Installer;
import org.madrigal.deployer.internal.framework.Refusal;
import org.madrigal.deployer.internal.store.VersionStore;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Bundle;

/** Brings the framework's bundles into line with the jars in deploy/. One thread uses it. */
final class Deployer {
    private final Path storeRoot;
    private final Installer installer;
    private final int keptVersions;
    private final JarScanner scanner;
    private final Map<Path, Deployment> deployments = new TreeMap<>();

    /** The jars whose history cannot be read, which are left alone. */
    private final Map<Path, InstanceProblem> unopened = new TreeMap<>();

    /** The jars that have gone, and still run. */
    private final TreeSet<Path> removed = new TreeSet<>();

    private List<String> bundlesAtLastScan = List.of();
    private boolean leftoversRemoved;

    Deployer(Path storeRoot, Installer installer, int keptVersions) throws IOException {
        this.storeRoot = storeRoot;
        this.installer = installer;
        this.keptVersions = keptVersions;
        scanner = new JarScanner(VersionStore.namesUnder(storeRoot));
    }

    /** Returns whether every jar that is there has been dealt with. */
    boolean scan(DeployFolder folder) throws IOException, InterruptedException {
        if (!leftoversRemoved) {
            removeLeftovers();
        }
        JarScanner.Changes changes = scanner.scan(folder);
        for (Path name : changes.written()) {
            Optional.ofNullable(deployments.get(name))
                    .ifPresentOrElse(
                            Deployment::rewritten, () -> open(folder, name).ifPresent(it -> deployments.put(name, it)));
        }
        removed.addAll(changes.removed());
        changes.written().forEach(removed::remove);
        // A jar that is still being copied may be the successor of one that has gone.
        while (changes.settled() && !removed.isEmpty()) {
            remove(folder, removed.pollFirst());
        }
        List<String> bundles = installer.fingerprint();
        boolean changed =
                !bundles.equals(bundlesAtLastScan) || !changes.written().isEmpty();
        bundlesAtLastScan = bundles;

        List<Deployment> due = present().filter(it -> it.isDue(changed)).toList();
        deploy(due, Deployment::installLastGood);
        deploy(due, Deployment::installFile);
        if (changed) {
            deployments.values().forEach(it -> it.running().ifPresent(installer::startIfDown));
        }
        // What this scan has installed may be what a refused jar needs, which the next scan will find.
        return changes.settled() && (problems().isEmpty() || bundles.equals(installer.fingerprint()));
    }

    Rollback rollBack(String name) throws UpgradeRefusedException, InterruptedException {
        Deployment deployment = find(name);
        try {
            return deployment.rollBack();
        } catch (Refusal | IOException e) {
            String cause = e instanceof Refusal refusal ? refusal.reason() : Causes.describe(e);
            throw new UpgradeRefusedException("cannot roll " + deployment.name() + " back: " + cause);
        }
    }

    List<String> jars() {
        return deployments.values().stream().map(Deployment::name).toList();
    }

    List<InstanceProblem> problems() {
        return Stream.concat(
                        deployments.values().stream().flatMap(it -> it.problem().stream()), unopened.values().stream())
                .toList();
    }

    /** All are installed before the first is started, so that jars that need each other can come together. */
    private static void deploy(List<Deployment> due, Function<Deployment, Optional<Activation>> install)
            throws InterruptedException {
        List<Activation> activations = new ArrayList<>();
        due.forEach(deployment -> install.apply(deployment).ifPresent(activations::add));
        for (Activation activation : activations) {
            activation.run();
        }
    }

    private Stream<Deployment> present() {
        return deployments.entrySet().stream()
                .filter(jar -> !removed.contains(jar.getKey()))
                .map(Map.Entry::getValue);
    }

    /** Where another file has the jar's bundle, as after a rename or with a version in the name, that is an upgrade. */
    private void remove(DeployFolder folder, Path name) throws IOException {
        Optional<Deployment> gone =
                Optional.ofNullable(deployments.remove(name)).or(() -> open(folder, name));
        unopened.remove(name);
        if (gone.isEmpty()) {
            return;
        }
        Optional<Path> successor = deployments.entrySet().stream()
                .filter(jar -> jar.getValue().isNewerThan(gone.get()))
                .map(Map.Entry::getKey)
                .filter(other -> !removed.contains(other)
                        && gone.get().isContinuedBy(folder.path().resolve(other)))
                .findFirst();
        if (successor.isEmpty()) {
            gone.get().undeploy();
            return;
        }
        Path newName = successor.get();
        Objects.requireNonNull(deployments.remove(newName)).undeploy();
        storeOf(name).moveTo(storeRoot.resolve(newName));
        open(folder, newName).ifPresent(it -> deployments.put(newName, it));
    }

    private Optional<Deployment> open(DeployFolder folder, Path name) {
        Path file = folder.path().resolve(name);
        try {
            unopened.remove(name);
            return Optional.of(new Deployment(file, storeOf(name), installer, keptVersions));
        } catch (IOException e) {
            unopened.put(
                    name,
                    new InstanceProblem(
                            InstanceProblem.Kind.REFUSED_JAR, name.toString(), file.toString(), Causes.describe(e)));
            return Optional.empty();
        }
    }

    private void removeLeftovers() throws IOException {
        Set<String> lastGood = new HashSet<>();
        leftoversRemoved = true;
        for (Path name : VersionStore.namesUnder(storeRoot)) {
            // If a history cannot be read, nobody knows which bundles are left over, and all stay.
            lastGood.add(storeOf(name).read().location());
        }
        installer.uninstallAllBut(lastGood);
    }

    private VersionStore storeOf(Path name) {
        return new VersionStore(storeRoot.resolve(name));
    }

    private Deployment find(String name) throws UpgradeRefusedException {
        List<Deployment> byFile = deployments.values().stream()
                .filter(it -> it.name().equals(name))
                .toList();
        List<Deployment> found = byFile.isEmpty()
                ? deployments.values().stream().filter(it -> isCalled(it, name)).toList()
                : byFile;
        if (found.isEmpty()) {
            throw new UpgradeRefusedException("no jar in deploy/ has the name, bundle or agent " + name);
        }
        if (found.size() > 1) {
            String jars = found.stream().map(Deployment::name).collect(Collectors.joining(" and "));
            throw new UpgradeRefusedException(name + " is in " + jars + ": name one of the files");
        }
        return found.get(0);
    }

    private static boolean isCalled(Deployment deployment, String name) {
        Bundle bundle = deployment.running().orElse(null);
        return deployment.name().equals(name + ".jar")
                || (bundle != null && (name.equals(bundle.getSymbolicName()) || Bundles.hasAgent(bundle, name)));
    }
}
