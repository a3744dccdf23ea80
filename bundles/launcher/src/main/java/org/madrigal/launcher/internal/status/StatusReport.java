package org.madrigal.launcher.internal.status;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.InstanceProblem.Kind;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.internal.sweep.SweepSource;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.launcher.internal.control.Status;
import org.madrigal.launcher.internal.control.Status.Section;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Gathers the status of a running instance. What is stopped, throws or hangs makes its own part unknown. */
@Component(service = StatusReport.class)
public final class StatusReport {
    private static final Set<Kind> SETTINGS = Set.of(Kind.BAD_SETTING, Kind.UNKNOWN_SETTING, Kind.UNSAFE_SETTING);

    private final BundleContext context;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Platform platform;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable SweepSource monitor;

    @Reference
    private volatile List<ProblemSource> sources = List.of();

    @Activate
    public StatusReport(BundleContext context) {
        this.context = context;
    }

    public Status take() {
        Section<InstanceProblem> problems = problems();
        return new Status(
                Status.State.RUNNING,
                System.getProperty("karaf.base"),
                Optional.empty(),
                Optional.of(ProcessHandle.current().pid()),
                Optional.of(context.getBundle().getVersion().toString()),
                ports(),
                sweeps(),
                select(problems, Set.of(Kind.FAILED_BUNDLE), "org.madrigal.launcher"),
                stoppedBundles(),
                select(problems, SETTINGS, "org.madrigal.settings"),
                select(problems, Set.of(Kind.REFUSED_JAR), "org.madrigal.deployer"));
    }

    private Section<Status.Port> ports() {
        Platform core = platform;
        if (core == null) {
            return Section.unknown(notRunning("org.madrigal.core"));
        }
        return ask(
                "the core",
                core,
                () -> core.ports().stream().map(StatusReport::port).toList());
    }

    private static Status.Port port(PortReport port) {
        return new Status.Port(
                port.uri(), port.state().name().toLowerCase(Locale.ROOT), port.simulated(), port.problem());
    }

    private Section<Status.Sweep> sweeps() {
        SweepSource source = monitor;
        if (source == null) {
            return Section.unknown(notRunning("org.madrigal.monitor"));
        }
        return ask(
                "the monitor",
                source,
                () -> source.lastSweeps().stream()
                        .map(sweep -> new Status.Sweep(sweep.uri(), sweep.ended(), sweep.problem(), sweep.warnings()))
                        .toList());
    }

    /** They have not failed, but stay stopped through a restart, long after anybody remembers why. */
    private Section<String> stoppedBundles() {
        return ask(
                "the framework",
                context,
                () -> Arrays.stream(context.getBundles())
                        .filter(bundle -> bundle.getState() == Bundle.INSTALLED || bundle.getState() == Bundle.RESOLVED)
                        .filter(bundle -> bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null)
                        .filter(bundle -> !bundle.adapt(BundleStartLevel.class).isPersistentlyStarted())
                        .map(bundle -> String.valueOf(bundle.getSymbolicName()))
                        .toList());
    }

    private Section<InstanceProblem> problems() {
        List<InstanceProblem> all = new ArrayList<>();
        Optional<String> unknown = Optional.empty();
        for (ProblemSource source : sources) {
            Section<InstanceProblem> part = ask(source.getClass().getName(), source, source::problems);
            all.addAll(part.items());
            unknown = unknown.or(part::unknown);
        }
        return new Section<>(all, unknown);
    }

    /** The problems of some kinds, of which there may be more unless the bundle that looks for them runs. */
    private Section<Status.Problem> select(Section<InstanceProblem> problems, Set<Kind> kinds, String finder) {
        List<Status.Problem> items = problems.items().stream()
                .filter(problem -> kinds.contains(problem.kind()))
                .map(problem -> new Status.Problem(
                        problem.kind().label(), problem.subject(), problem.source(), problem.cause()))
                .toList();
        boolean runs = Arrays.stream(context.getBundles())
                .anyMatch(bundle -> finder.equals(bundle.getSymbolicName()) && bundle.getState() == Bundle.ACTIVE);
        return new Section<>(items, runs ? problems.unknown() : Optional.of(notRunning(finder)));
    }

    private static <T> Section<T> ask(String who, Object service, Callable<List<T>> question) {
        try {
            return Section.of(TimedCall.call(who, service, question));
        } catch (CallFailedException e) {
            return Section.unknown(String.valueOf(e.getMessage()));
        }
    }

    private static String notRunning(String bundle) {
        return bundle + " is not running";
    }
}
