package org.madrigal.launcher.internal.boot;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/**
 * Keeps the bundle cache from locking the operator out. It starts the essential bundles if they were left stopped,
 * marks the cache as complete after its first boot, and ends a later boot that lacks one of those bundles, so that the
 * launcher makes the cache afresh. Karaf runs it as a {@code Karaf-Activator}, before any bundle starts.
 */
public final class BootGuard implements BundleActivator {
    /** Without one of these, start cannot finish or no command can start the others again. */
    private static final Set<String> ESSENTIAL = Set.of(
            "org.apache.felix.configadmin",
            "org.apache.felix.fileinstall",
            "org.apache.felix.metatype",
            "org.apache.felix.scr",
            "org.apache.karaf.bundle.core",
            "org.apache.karaf.features.core",
            "org.apache.karaf.shell.core",
            "org.madrigal.core",
            "org.madrigal.launcher",
            "org.madrigal.settings",
            "org.ops4j.pax.url.mvn");

    private static final String BOOT_FINISHED = "org.apache.karaf.features.BootFinished";

    /** How long after the last start level the features service may take to read a complete cache. */
    private static final Duration FEATURES_LIMIT = Duration.ofMinutes(2);

    private static final int DAMAGED_CACHE = 70;
    private static final long POLL_MILLIS = 20;

    private volatile boolean stopping;

    @Override
    public void start(BundleContext context) throws BundleException {
        for (Bundle bundle : essentialBundles(context)) {
            if (!bundle.adapt(BundleStartLevel.class).isPersistentlyStarted()) {
                System.err.println("madrigal: starting " + bundle.getSymbolicName() + ", which was left stopped");
                // Its start level is not reached yet, so this only marks it.
                bundle.start();
            }
        }
        Thread watcher = new Thread(() -> watch(context), "madrigal-boot");
        watcher.setDaemon(true);
        watcher.start();
    }

    @Override
    public void stop(BundleContext context) {
        stopping = true;
    }

    private void watch(BundleContext context) {
        try {
            boolean cacheWasComplete = Files.exists(Settings.CACHE_COMPLETE);
            boolean finished = awaitBoot(context, cacheWasComplete);
            Set<String> active = new TreeSet<>();
            essentialBundles(context).stream()
                    .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                    .forEach(bundle -> active.add(bundle.getSymbolicName()));
            if (isStopping(context)) {
                return;
            }
            if (cacheWasComplete) {
                endUnlessWhole(finished, active);
            } else {
                Path partial = Path.of(Settings.CACHE_COMPLETE + ".partial");
                Files.move(Files.write(partial, active), Settings.CACHE_COMPLETE, ATOMIC_MOVE);
            }
            Files.write(Settings.BOOTED, new byte[0]);
        } catch (IOException | InterruptedException | InvalidSyntaxException | IllegalStateException e) {
            System.err.println("madrigal: cannot record the end of the boot: " + e);
        }
    }

    private boolean awaitBoot(BundleContext context, boolean limited)
            throws InterruptedException, InvalidSyntaxException {
        FrameworkStartLevel framework = context.getBundle().adapt(FrameworkStartLevel.class);
        int finalLevel = Integer.getInteger(Constants.FRAMEWORK_BEGINNING_STARTLEVEL);
        while (framework.getStartLevel() < finalLevel && !isStopping(context)) {
            Thread.sleep(POLL_MILLIS);
        }
        long start = System.nanoTime();
        while (context.getAllServiceReferences(BOOT_FINISHED, null) == null && !isStopping(context)) {
            if (limited && System.nanoTime() - start > FEATURES_LIMIT.toNanos()) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        return true;
    }

    private static void endUnlessWhole(boolean finished, Set<String> active) throws IOException {
        Set<String> missing = new TreeSet<>(Files.readAllLines(Settings.CACHE_COMPLETE));
        missing.removeAll(active);
        if (!finished || !missing.isEmpty()) {
            System.err.println("madrigal: the bundle cache cannot start " + (finished ? missing : "its features"));
            Runtime.getRuntime().exit(DAMAGED_CACHE);
        }
    }

    private boolean isStopping(BundleContext context) {
        return stopping || context.getBundle().getState() != Bundle.ACTIVE;
    }

    private static List<Bundle> essentialBundles(BundleContext context) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> ESSENTIAL.contains(String.valueOf(bundle.getSymbolicName())))
                .toList();
    }
}
