package org.madrigal.console.fabric.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Subnet;

/** Findings as the rows of a table, with each effect under its cause. */
final class FindingRows {
    static final List<String> HEADINGS =
            List.of("Severity", "Finding", "Port", "Other end", "Detail", "Since", "Link", "Note");

    private FindingRows() {}

    static List<List<?>> of(List<Finding> findings, Subnet subnet) {
        Set<Finding.Id> listed = findings.stream().map(Finding::id).collect(Collectors.toSet());
        Map<Optional<Finding.Id>, List<Finding>> byCause = findings.stream()
                .collect(Collectors.groupingBy(finding -> finding.cause().filter(listed::contains)));
        return byCause.getOrDefault(Optional.empty(), List.of()).stream()
                .sorted(Comparator.comparing(finding -> subnet.muteOf(finding).isPresent()))
                .flatMap(cause -> Stream.concat(
                        Stream.of(cause), byCause.getOrDefault(Optional.of(cause.id()), List.of()).stream()))
                .<List<?>>map(finding -> cells(finding, subnet.muteOf(finding)))
                .toList();
    }

    /** Port 0 stands for a whole switch. */
    static String place(End end) {
        String text = end.toString();
        return end.port() == 0 ? text.substring(0, text.lastIndexOf(" port ")) : text;
    }

    static String note(Finding finding, Optional<Mute> mute) {
        return Stream.of(
                        finding.cause().map(cause -> "effect of " + cause.kind()),
                        finding.unseenSince().map(since -> "not seen since " + MonitorCommand.time(since)),
                        mute.map(it ->
                                it.until()
                                                .map(end -> "muted until " + MonitorCommand.time(end))
                                                .orElse("accepted") + ": " + it.reason()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("; "));
    }

    private static List<?> cells(Finding finding, Optional<Mute> mute) {
        return List.of(
                finding.severity(),
                finding.rule().kind(),
                place(finding.near()),
                finding.far().map(End::toString).orElse(""),
                finding.detail(),
                MonitorCommand.time(finding.since()),
                finding.link().orElse(""),
                note(finding, mute));
    }
}
