package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.topology.internal.names.NodeNames;

/** An {@link Acceptance} in about a screen. */
final class AcceptanceText {
    private AcceptanceText() {}

    /** With up to {@code limit} lines of findings for each cause. With no limit, each finding and effect has a line. */
    static List<String> lines(Acceptance result, int limit) {
        List<String> lines = new ArrayList<>(List.of(result.headline()));
        for (Acceptance.Cause cause : result.causes()) {
            lines.add("");
            lines.add(cause.severity() + " " + cause.kind() + " (" + cause.counts() + ")");
            if (limit > 0) {
                addExamples(cause.findings(), limit, lines);
            } else {
                cause.findings().forEach(finding -> lines.add(line(finding, 0)));
                cause.effects().forEach(effect -> lines.add(line(effect, 0) + " (" + effect.kind() + ")"));
            }
            lines.add("  To do: " + cause.advice());
        }
        lines.add("");
        Acceptance.byReason(result.incomplete())
                .forEach((why, kinds) -> lines.add("Incomplete: " + String.join(", ", kinds) + ": " + why));
        Acceptance.byReason(result.notRun())
                .forEach((why, kinds) -> lines.add("Not run: " + String.join(", ", kinds) + ": " + why));
        lines.add(MonitorCommand.count(result.passed().size(), "check") + " passed");
        return lines;
    }

    /** Findings with one detail share a line. */
    private static void addExamples(List<FindingJson> findings, int limit, List<String> lines) {
        List<List<FindingJson>> alike = findings.stream()
                .collect(Collectors.groupingBy(FindingJson::detail, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(same -> findings.size() <= limit ? same.stream().map(List::of) : Stream.of(same))
                .limit(limit)
                .toList();
        alike.forEach(same -> lines.add(line(same.get(0), same.size() - 1)));
        int left = findings.size() - alike.stream().mapToInt(List::size).sum();
        if (left > 0) {
            lines.add("  and " + left + " more; -n 0 lists all");
        }
    }

    private static String line(FindingJson finding, int others) {
        End far = finding.far();
        return "  " + place(finding.near()) + (far == null ? "" : " to " + place(far))
                + (others == 0 ? "" : " and " + others + " more (" + (others + 1) + " in all)") + ": "
                + detail(finding);
    }

    static String detail(FindingJson finding) {
        return finding.detail() + (finding.unseenSince() == null ? "" : " (not seen now)");
    }

    /** With no GUID, which the other forms have. */
    static String place(End end) {
        return (end.name().isEmpty() ? end.node() : NodeNames.shortName(end.name()))
                + (end.port() == 0 ? "" : " port " + end.port());
    }
}
