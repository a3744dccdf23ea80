package org.madrigal.launcher.internal.control;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.madrigal.launcher.internal.control.Status.Section;

/** A status for people. */
public final class StatusText {
    private final StringBuilder text = new StringBuilder();

    private StatusText() {}

    public static String of(Status status, Instant now) {
        StatusText rows = new StatusText();
        rows.row("State", status.state().label() + after(": ", status.detail()));
        rows.row("Home", status.home());
        status.pid().ifPresent(pid -> rows.row("Process", pid.toString()));
        if (status.state() != Status.State.STOPPED) {
            rows.row("Version", status.version().orElse("unknown"));
            rows.section("Ports", status.ports(), StatusText::port);
            rows.section("Last sweep", status.sweeps(), sweep -> sweep(sweep, now));
            rows.section(
                    "Failed bundles", status.failedBundles(), problem -> problem.subject() + ": " + problem.cause());
            rows.section("Left stopped", status.stoppedBundles(), name -> name);
            rows.section("Bad settings", status.badSettings(), StatusText::inFile);
            rows.section("Refused jars", status.refusedJars(), StatusText::inFile);
        }
        return rows.text.toString();
    }

    private static String port(Status.Port port) {
        return port.uri() + " is " + port.state() + (port.simulated() ? ", simulated" : "")
                + after(": ", port.problem());
    }

    private static String sweep(Status.Sweep sweep, Instant now) {
        String when = sweep.ended()
                .map(time -> " was swept at " + time.truncatedTo(ChronoUnit.SECONDS) + ", "
                        + Duration.between(time, now).toSeconds() + " s ago")
                .orElse(" has not been swept");
        return sweep.uri()
                + when
                + after("; the last try failed: ", sweep.problem())
                + sweep.warnings().stream().map("; "::concat).collect(Collectors.joining());
    }

    private static String inFile(Status.Problem problem) {
        return problem.source() + ": " + problem.cause();
    }

    private static String after(String separator, Optional<String> text) {
        return text.map(separator::concat).orElse("");
    }

    private <T> void section(String label, Section<T> section, Function<T, String> format) {
        List<String> values =
                new ArrayList<>(section.items().stream().map(format).toList());
        section.unknown().ifPresent(reason -> values.add((values.isEmpty() ? "" : "others ") + "unknown: " + reason));
        row(label, values.isEmpty() ? "none" : values.get(0));
        values.stream().skip(1).forEach(value -> row("", value));
    }

    private void row(String label, String value) {
        text.append("%-16s%s\n".formatted(label.isEmpty() ? "" : label + ":", Failure.printable(value)));
    }
}
