package org.madrigal.console.fabric.internal;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Printable;

/** The cables to touch as CSV, with one row for each whatever number of findings it has. */
final class CableSheet {
    static final String START = "Node,GUID,Port,Other node,";

    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setHeader(
                    "Node",
                    "GUID",
                    "Port",
                    "Other node",
                    "Other GUID",
                    "Other port",
                    "Severity",
                    "Finding",
                    "Detail",
                    "To do")
            .get();

    private CableSheet() {}

    static String of(Acceptance result, Topology topology) throws IOException {
        Map<Set<End>, List<FindingJson>> cables = result.unmuted()
                .filter(finding -> finding.link() != null || isAtFreePort(finding, topology))
                .collect(Collectors.groupingBy(
                        finding -> Stream.concat(Stream.of(finding.near()), Stream.ofNullable(finding.far()))
                                .collect(Collectors.toSet()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        var text = new StringBuilder();
        try (var csv = new CSVPrinter(text, FORMAT)) {
            for (List<FindingJson> findings : cables.values()) {
                FindingJson first = findings.get(0);
                Stream<String> notes = Stream.of(
                        findings.stream()
                                .map(FindingJson::severity)
                                .min(Comparator.naturalOrder())
                                .orElseThrow(),
                        joined(findings, FindingJson::kind),
                        joined(findings, FindingJson::detail),
                        joined(findings, FindingJson::advice).replace(".; ", ". "));
                csv.printRecord(Stream.of(cells(first.near()), cells(first.far()), notes)
                        .flatMap(cells -> cells)
                        .map(Printable::ofCell));
            }
        }
        return text.toString();
    }

    /** Where a cable is to be added. */
    private static boolean isAtFreePort(FindingJson finding, Topology topology) {
        int number = finding.near().port();
        return topology.node(finding.near().node())
                .filter(node -> node.isSwitch()
                        && number > 0
                        && node.hasPort(number)
                        && !node.port(number).isLinked())
                .isPresent();
    }

    private static Stream<String> cells(@Nullable End end) {
        return end == null
                ? Stream.of("", "", "")
                : Stream.of(end.name(), end.node().toString(), String.valueOf(end.port()));
    }

    private static String joined(List<FindingJson> findings, Function<FindingJson, String> part) {
        return findings.stream().map(part).distinct().collect(Collectors.joining("; "));
    }
}
