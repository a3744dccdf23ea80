package org.madrigal.settings.internal;

import static org.madrigal.api.internal.problem.InstanceProblem.Kind.BAD_SETTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.settings.internal.check.Description;
import org.madrigal.settings.internal.check.Fault;
import org.madrigal.settings.internal.check.FileNames;
import org.madrigal.settings.internal.check.Origin;
import org.madrigal.settings.internal.check.Review;
import org.madrigal.settings.internal.file.FileName;
import org.madrigal.wire.Printable;
import org.osgi.framework.Constants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that is wrong with the settings. Each problem is logged once, when it appears. One thread renews it. */
final class Report implements ProblemSource {
    /** A file that is not settings at all has a fault on every line. */
    private static final int MAX_FAULTS_OF_A_FILE = 20;

    private static final Logger LOG = LoggerFactory.getLogger(Report.class);

    private final Path etc;
    private final Path shipped;
    private volatile List<InstanceProblem> problems = List.of();

    /** {@code shipped} is the distribution's etc/, whose files may be for features that are not installed. */
    Report(Path etc, Path shipped) {
        this.etc = etc;
        this.shipped = shipped;
    }

    @Override
    public List<InstanceProblem> problems() {
        return problems;
    }

    void renew(List<Configurations.Entry> entries, Map<String, Description> descriptions, Map<Path, String> postponed)
            throws IOException {
        List<InstanceProblem> found = new ArrayList<>();
        for (Configurations.Entry entry : entries) {
            String pid = String.valueOf(entry.properties().get(Constants.SERVICE_PID));
            faultsOf(entry.properties(), descriptions).stream()
                    .limit(MAX_FAULTS_OF_A_FILE)
                    .forEach(fault -> found.add(fault.about(pid)));
        }
        postponed.forEach((file, reason) -> found.add(
                Fault.in(file, BAD_SETTING, reason).about(FileName.of(file).configurationPid())));
        try (Stream<Path> files = Files.list(etc)) {
            files.sorted()
                    .filter(file -> shipped.equals(etc) || !Files.exists(shipped.resolve(etc.relativize(file))))
                    .forEach(file -> FileNames.check(file, descriptions.keySet())
                            .ifPresent(fault ->
                                    found.add(fault.about(FileName.of(file).configurationPid()))));
        }
        found.stream().filter(problem -> !problems.contains(problem)).forEach(Report::log);
        problems = List.copyOf(found);
    }

    private static List<Fault> faultsOf(Map<String, Object> properties, Map<String, Description> descriptions) {
        Description description = descriptions.get(CheckingPlugin.describedPid(properties));
        if (description != null) {
            return new Review(description, properties).faults();
        }
        Object unreadable = properties.get(Origin.UNREADABLE);
        return unreadable == null
                ? List.of()
                : Origin.fileOf(properties).map(file -> Fault.in(file, BAD_SETTING, unreadable.toString())).stream()
                        .toList();
    }

    private static void log(InstanceProblem problem) {
        if (problem.kind() == BAD_SETTING) {
            LOG.error("{}: {}", Printable.of(problem.source()), problem.cause());
        } else {
            LOG.warn("{}: {}", Printable.of(problem.source()), problem.cause());
        }
    }
}
