package org.madrigal.deployer.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.internal.upgrade.Deployments;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.api.status.Platform;
import org.madrigal.deployer.internal.folder.DeployFolder;
import org.madrigal.deployer.internal.folder.FileInstall;
import org.madrigal.deployer.internal.framework.Components;
import org.madrigal.deployer.internal.framework.Health;
import org.madrigal.deployer.internal.framework.Installer;
import org.madrigal.deployer.internal.framework.Lifecycle;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the {@link Deployer} on a thread of its own, and publishes what it found. */
@Component(
        immediate = true,
        service = {Deployments.class, ProblemSource.class},
        configurationPid = "org.madrigal.deployer")
@Designate(ocd = DeployerComponent.Configuration.class)
public final class DeployerComponent implements Deployments {
    private static final Logger LOG = LoggerFactory.getLogger(DeployerComponent.class);
    private static final Duration BOOT_POLL = Duration.ofMillis(50);
    private static final Duration FAILURE_POLL = Duration.ofSeconds(1);
    private static final long STOP_SECONDS = 5;

    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> Workers.newThread("madrigal-deployer", task));
    private final Bundle framework;
    private final Path usualFolder;
    private final FileInstall fileInstall;
    private final Deployer deployer;
    private volatile Status status = new Status(false, List.of(), List.of());

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Upgrades upgrades;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Platform platform;

    @Reference
    private volatile List<LeftOutServices> whiteboards = List.of();

    /** The settings of the deployer. */
    @ObjectClassDefinition(name = "Madrigal deployer")
    public @interface Configuration {
        @AttributeDefinition(
                description = "How many versions of each jar are kept, with the one that serves",
                min = "1",
                max = "100")
        int keptVersions() default 5;

        @AttributeDefinition(description = "How long a bundle may take to start or to stop", min = "1", max = "3600")
        int startSeconds() default 30;
    }

    private record Status(boolean settled, List<String> jars, List<InstanceProblem> problems) {}

    @Activate
    public DeployerComponent(
            BundleContext context,
            Configuration configuration,
            @Reference ConfigurationAdmin admin,
            @Reference ServiceComponentRuntime components)
            throws IOException {
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
        usualFolder = Path.of(context.getProperty("karaf.base"), "deploy");
        fileInstall = new FileInstall(admin, usualFolder);
        var lifecycle = new Lifecycle(context, Duration.ofSeconds(configuration.startSeconds()));
        var runtime = new Components(components);
        var health = new Health(lifecycle, runtime, () -> Optional.ofNullable(platform));
        var installer = new Installer(
                context, lifecycle, runtime, health, () -> Optional.ofNullable(upgrades), () -> whiteboards);
        deployer = new Deployer(
                Path.of(context.getProperty("karaf.data"), "deployer"), installer, configuration.keptVersions());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** After the constructor, so that the first scan sees the injected fields. */
    @Activate
    void start() {
        thread.execute(this::scan);
    }

    /** Lets an upgrade finish. One that is cut short all the same is cleared up at the next start, as after a crash. */
    @Deactivate
    void close() throws InterruptedException {
        thread.shutdown();
        if (!thread.awaitTermination(STOP_SECONDS, SECONDS)) {
            thread.shutdownNow();
        }
    }

    @Override
    public boolean isSettled() {
        return status.settled();
    }

    @Override
    public List<String> jars() {
        return status.jars();
    }

    @Override
    public List<InstanceProblem> problems() {
        return status.problems();
    }

    @Override
    public Rollback rollBack(String name) throws UpgradeRefusedException, InterruptedException {
        Future<Rollback> rollback = thread.submit(() -> {
            Rollback done = deployer.rollBack(name);
            status = new Status(status.settled(), deployer.jars(), deployer.problems());
            return done;
        });
        try {
            return rollback.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof UpgradeRefusedException refused
                    ? refused
                    : new UpgradeRefusedException("the rollback failed: " + e.getCause());
        } finally {
            // Ctrl-C takes back a rollback that has not begun, and lets one that has finish.
            rollback.cancel(false);
        }
    }

    private void scan() {
        Duration pause = FAILURE_POLL;
        try {
            DeployFolder folder = fileInstall.takeOverJars();
            if (framework.getState() == Bundle.ACTIVE) {
                status = new Status(deployer.scan(folder), deployer.jars(), deployer.problems());
                pause = folder.poll();
            } else {
                pause = BOOT_POLL;
            }
        } catch (InterruptedException e) {
            return;
        } catch (IOException | InvalidSyntaxException | RuntimeException e) {
            report(e);
        }
        try {
            Future<?> unused = thread.schedule(this::scan, pause.toMillis(), MILLISECONDS);
        } catch (RejectedExecutionException e) {
            LOG.debug("The deployer has stopped");
        }
    }

    private void report(Exception failure) {
        var problem = new InstanceProblem(
                InstanceProblem.Kind.REFUSED_JAR,
                "deploy",
                usualFolder.toString(),
                "its jars cannot be deployed: " + Causes.describe(failure));
        if (!status.problems().contains(problem)) {
            LOG.warn("Cannot deploy the jars in {}", usualFolder, failure);
        }
        status = new Status(
                true,
                deployer.jars(),
                Stream.concat(deployer.problems().stream(), Stream.of(problem)).toList());
    }
}
