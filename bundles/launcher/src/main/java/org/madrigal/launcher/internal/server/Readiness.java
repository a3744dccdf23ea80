package org.madrigal.launcher.internal.server;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.apache.karaf.features.BootFinished;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.upgrade.Deployments;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.startlevel.FrameworkStartLevel;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Waits for the stages of a boot. It holds on to nothing, so that a command can restart the core under it. */
@Component(service = Readiness.class)
public final class Readiness {
    private static final String CORE = "org.madrigal.core";
    private static final Duration SLOW_STAGE = Duration.ofMinutes(10);
    private static final Duration QUICK_STAGE = Duration.ofSeconds(60);
    private static final Duration DEPLOYMENT = Duration.ofMinutes(2);

    private final BundleContext context;
    private volatile boolean portsTakenUp;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Platform platform;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, target = "(outcome.of=" + HttpOutcome.NAME + ")")
    private volatile @Nullable Properties http;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Deployments deployments;

    @Activate
    public Readiness(BundleContext context) {
        this.context = context;
    }

    /** Components and commands are registered as their bundles start, so this waits for them too. */
    void awaitBundles() throws InterruptedException, Failure {
        if (!await(this::hasBooted, SLOW_STAGE)) {
            throw new Failure("the boot features did not start; see the log");
        }
    }

    boolean hasBooted() {
        FrameworkStartLevel framework = context.getBundle(0).adapt(FrameworkStartLevel.class);
        return context.getServiceReference(BootFinished.class) != null
                && framework.getStartLevel() >= Integer.getInteger(Constants.FRAMEWORK_BEGINNING_STARTLEVEL);
    }

    /** Returns the ports once none is still opening. */
    List<PortReport> awaitPorts() throws InterruptedException, Failure {
        if (!isActive(CORE)) {
            throw new Failure("the core is not running: see madrigal status, or use bundle:start " + CORE);
        }
        // The count is that of the start. Later the operator may have removed a port.
        int expected = portsTakenUp ? 0 : Integer.getInteger(Settings.PORT_COUNT, 0);
        if (!await(() -> ports().size() >= expected, QUICK_STAGE)) {
            throw new Failure("the core has taken up " + ports().size() + " of " + expected + " ports; see the log");
        }
        portsTakenUp = true;
        if (!await(() -> ports().stream().noneMatch(port -> port.state() == PortReport.State.OPENING), SLOW_STAGE)) {
            throw new Failure("a port is still opening after " + SLOW_STAGE.toMinutes() + " minutes; see the log");
        }
        return ports();
    }

    HttpOutcome awaitHttp() throws InterruptedException, Failure {
        if (isActive(HttpOutcome.NAME) && !await(() -> http != null, QUICK_STAGE)) {
            throw new Failure("the HTTP server did not start; see the log");
        }
        Properties outcome = http;
        return outcome == null ? HttpOutcome.NO_SERVER : HttpOutcome.of(outcome);
    }

    /** Waits until each jar in deploy/ serves or is refused, and returns a warning for each that does not serve. */
    List<String> awaitDeployed() throws InterruptedException {
        Deployments deployer = deployments;
        if (deployer == null || !await(deployer::isSettled, DEPLOYMENT)) {
            return List.of("the jars in deploy/ may not all have started; see the log");
        }
        return deployer.problems().stream()
                .map(problem -> problem.source() + " was refused: " + problem.cause())
                .toList();
    }

    private boolean isActive(String name) {
        return Arrays.stream(context.getBundles())
                .anyMatch(bundle -> name.equals(bundle.getSymbolicName()) && bundle.getState() == Bundle.ACTIVE);
    }

    private List<PortReport> ports() {
        Platform current = platform;
        return current == null ? List.of() : current.ports();
    }

    private static boolean await(BooleanSupplier condition, Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Thread.sleep(10);
        }
        return true;
    }
}
